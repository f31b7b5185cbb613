import type { Child } from 'hono/jsx';
import { RESULT_DAYS, reasonOf } from '../../gateway/calls/held-call.ts';
import type { CallReview } from '../../gateway/calls/reviewing.ts';
import { type Html, Notice } from '../../web/document.tsx';
import { t, translate, tx } from '../../web/language.ts';
import { adminPaths } from '../../web/paths.ts';
import { Outcome } from '../approvals/request-parts.tsx';
import { Action } from '../layout/controls.tsx';
import { Time, Untrusted } from '../layout/parts.tsx';
import { Value } from './value-view.tsx';

function headline({ call: { approval, outcome, stage } }: CallReview): Child {
  const time = <Time at={approval.outcome_at ?? ''} />;
  if (outcome === 'running')
    return [t('It is running.'), ' ', <a href={adminPaths.review(approval.id)}>{t('Reload')}</a>];
  if (outcome === 'succeeded') return tx('It ran on {time}.', { time });
  if (outcome === 'unknown')
    return t('Nobody knows whether it took effect. Ringi never sends it again, so check at the server itself.');
  return stage === 'unsent'
    ? t('Nothing has been sent, so it can be tried again.')
    : tx('It failed on {time}.', { time });
}

function Result({ result: { content, structuredContent } }: Required<Pick<CallReview, 'result'>>): Html {
  return (
    <details class="card">
      <summary>{t('Its result, which only you and your apps can read')}</summary>
      {content.map((block) =>
        block.type === 'text' ? (
          <pre class="request-input">
            <Untrusted text={block.text} />
          </pre>
        ) : (
          <p class="quiet">{t('Not shown here: content of the type {type}.', { type: block.type })}</p>
        ),
      )}
      {!content.length && structuredContent !== undefined && <Value value={structuredContent} />}
    </details>
  );
}

/** What became of a request that is no longer pending. */
export function CallOutcome({ review }: { review: CallReview }): Html {
  const { call, result, mayRetry } = review;
  const { approval, outcome, problem } = call;
  if (!outcome) return <Outcome approval={approval} reason={translate(reasonOf(approval))} />;
  const hasFailed = outcome === 'failed' || outcome === 'unknown';
  return (
    <>
      <Outcome approval={approval} isUndone={hasFailed} />
      <Notice kind={hasFailed ? 'problem' : 'done'}>
        <strong>{headline(review)}</strong>{' '}
        {problem ? (
          <Untrusted text={translate(problem)} />
        ) : (
          outcome === 'failed' && t('The tool itself reported an error.')
        )}{' '}
        {!problem &&
          outcome !== 'running' &&
          t('The app that asked can read the result for {count} days.', { count: RESULT_DAYS })}
      </Notice>
      {mayRetry && (
        <div class="actions toolbar">
          <Action to={`${adminPaths.review(approval.id)}/retry`} look="primary">
            {t('Retry')}
          </Action>
          <Action to={`${adminPaths.review(approval.id)}/retry`} fields={[['give_up', 1]]}>
            {t('Give up')}
          </Action>
        </div>
      )}
      {result && <Result result={result} />}
    </>
  );
}
