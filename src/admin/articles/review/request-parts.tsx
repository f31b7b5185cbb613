// What a request about an article would do, and what became of it, in words.

import type { RequestKinds } from '../../../approvals/kinds.ts';
import type { Approval } from '../../../approvals/requests.ts';
import type {
  ArticleReason,
  ArticleRequest,
  PublishOutcome,
} from '../../../blog/publishing/requests/article-requests.ts';
import { BATCH_ACTION } from '../../../blog/publishing/requests/article-requests.ts';
import type { Rejection } from '../../../blog/review/rejections.ts';
import type { Html } from '../../../web/document.tsx';
import { Notice } from '../../../web/document.tsx';
import type { Phrase } from '../../../web/language.ts';
import { t, tx } from '../../../web/language.ts';
import { adminPaths } from '../../../web/paths.ts';
import { Decider, Note, Outcome, RequestHeading } from '../../approvals/request-parts.tsx';
import { Time } from '../../layout/parts.tsx';

const REASONS: Record<ArticleReason, Phrase> = {
  revised: 'A newer revision was saved before anyone decided, so this request is superseded.',
  asked_again: 'Another revision or time was asked for before anyone decided, so this request is superseded.',
  corrected: 'Its date or author was corrected before anyone decided, so this request is superseded.',
  published: 'The article was published before anyone decided, so this request is superseded.',
  unpublished: 'The article became a draft before anyone decided, so this request is superseded.',
  trashed: 'The article was moved to the trash before anyone decided, so this request is superseded.',
};

const OUTCOMES: Record<PublishOutcome, Phrase> = {
  scheduled: 'It goes live on {time}.',
  published: 'It went live on {time}.',
  cancelled: 'Its schedule was cancelled on {time}, so it did not go live.',
  replaced: 'Another revision took its place on {time}, so it did not go live.',
};

export function Consequence(props: { approval: ArticleRequest; url: string; needsMoreStamps: boolean }): Html {
  const { approval, url, needsMoreStamps } = props;
  const { kind: action, revision: number, publish_at } = approval;
  if (action === 'delete')
    return <>{t('Approving moves the article to the trash. Readers lose it, and a person can restore it.')}</>;
  if (action === 'unpublish')
    return <>{t('Approving makes the article a draft. Readers lose it, and any schedule ends.')}</>;
  const values = {
    number,
    url: <code>{url}</code>,
    time: publish_at && (
      <strong>
        <Time at={publish_at} />
      </strong>
    ),
  };
  if (publish_at && Date.parse(publish_at) > Date.now())
    return (
      <>
        {tx(
          needsMoreStamps
            ? 'Once it has every stamp, revision {number} becomes public at {url} on {time}.'
            : 'Approving makes revision {number} public at {url} on {time}.',
          values,
        )}
      </>
    );
  return (
    <>
      {tx(
        needsMoreStamps
          ? 'Once it has every stamp, revision {number} becomes public at {url}.'
          : 'Approving makes revision {number} public at {url} at once.',
        values,
      )}{' '}
      {publish_at && t('The time that was asked for has passed.')}
    </>
  );
}

export function Deadline({ number, at }: { number: number | null; at: string }): Html {
  return (
    <Notice kind="caution">
      {tx('Revision {number} goes live on {time}, even if this request is rejected or still waiting.', {
        number,
        time: <Time at={at} />,
      })}
    </Notice>
  );
}

/** The only fix of a request for many articles is to leave some out. */
export function hasLeftOut({ kind, fixed_input }: Approval): boolean {
  return kind === BATCH_ACTION && !!fixed_input;
}

/** A sentence about who decided and when, with their note. */
export function DecisionNotice({ approval, phrase }: { approval: Approval; phrase: Phrase }): Html {
  return (
    <Notice kind="caution">
      {tx(phrase, { name: <Decider approval={approval} />, time: <Time at={approval.decided_at ?? ''} /> })}
      <Note text={approval.note} />
    </Notice>
  );
}

function rejectionPhrase(rejection: Rejection): Phrase {
  if (rejection.isOfEarlierFix) return '{name} rejected an earlier fix, which this includes, on {time}.';
  if (hasLeftOut(rejection)) return '{name} left this article out of a request for many on {time}.';
  return rejection.revision
    ? '{name} rejected this very text on {time}.'
    : '{name} rejected the same request on {time}.';
}

export function Rejections(props: { rejections: ArticleRequest[]; kinds: RequestKinds; phrase?: Phrase }): Html {
  const { rejections, kinds, phrase } = props;
  return (
    <>
      {rejections.map((rejection) => (
        <Notice kind="problem">
          {tx(phrase ?? rejectionPhrase(rejection), {
            name: <Decider approval={rejection} />,
            time: <Time at={rejection.decided_at ?? ''} />,
          })}{' '}
          <a href={adminPaths.review(rejection.id)}>
            <RequestHeading approval={rejection} kinds={kinds} />
          </a>
          <Note text={rejection.note} />
        </Notice>
      ))}
    </>
  );
}

export function ArticleOutcome({ approval }: { approval: ArticleRequest }): Html {
  const { state, reason, outcome, outcome_at, fixed_revision } = approval;
  if (state === 'rejected' && hasLeftOut(approval))
    return <DecisionNotice approval={approval} phrase={rejectionPhrase(approval)} />;
  const fixed =
    state === 'approved'
      ? 'It was fixed first, as revision {number}.'
      : 'Their fix is kept as a draft, revision {number}.';
  return (
    <Outcome
      approval={approval}
      reason={t(
        REASONS[reason as ArticleReason] ?? 'The article changed before anyone decided, so this request is superseded.',
      )}
      isUndone={outcome === 'cancelled' || outcome === 'replaced'}
    >
      {fixed_revision && t(fixed, { number: fixed_revision })}{' '}
      {outcome && tx(OUTCOMES[outcome], { time: <Time at={outcome_at ?? ''} /> })}
    </Outcome>
  );
}
