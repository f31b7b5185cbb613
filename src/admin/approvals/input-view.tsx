import type { Approval } from '../../approvals/requests.ts';
import { visibleJson } from '../../base/invisible.ts';
import type { Html } from '../../web/document.tsx';
import { t } from '../../web/language.ts';
import { DecisionForm, UnsentText } from './decision-form.tsx';
import { Outcome } from './request-parts.tsx';
import type { RequestView } from './request-view.ts';

function Input({ approval }: { approval: Approval }): Html {
  return (
    <section>
      <h2>{t('What is asked for')}</h2>
      <pre class="request-input">{visibleJson(approval.input, 2)}</pre>
    </section>
  );
}

/** Shows the whole frozen input, so that nothing is approved unseen. */
export const INPUT_VIEW: RequestView = {
  async show(page) {
    const { approval } = page;
    const input = <Input approval={approval} />;
    if (approval.state === 'pending') return { body: <DecisionForm page={page}>{input}</DecisionForm> };
    return { body: [<Outcome approval={approval} />, <UnsentText page={page} />, input] };
  },
};
