import type { Approval } from '../../approvals/requests.ts';
import { visibleJson } from '../../base/invisible.ts';
import type { Html } from '../../web/document.tsx';
import { t } from '../../web/language.ts';
import { Comments } from './comments.tsx';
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

/** A view for a kind that takes no fix, and whose comments are on the request as a whole. */
export function plainView(describe: (approval: Approval) => Html): RequestView {
  return {
    async show(page) {
      const { approval } = page;
      const content = [describe(approval), <Comments page={page} threads={page.threads} />];
      if (approval.state === 'pending') return { body: <DecisionForm page={page}>{content}</DecisionForm> };
      return { body: [<Outcome approval={approval} />, <UnsentText page={page} />, content] };
    },
  };
}

/** Shows the whole frozen input, so that nothing is approved unseen. */
export const INPUT_VIEW = plainView((approval) => <Input approval={approval} />);
