// What a request asks for, and what became of it, in words.
import type { Approval } from '../../approvals/requests.ts';
import { paths } from '../../blog/paths.ts';
import { type Html, Notice } from '../../web/document.tsx';
import { type Phrase, t, tx } from '../../web/language.ts';
import { Time, Untrusted, Who } from '../layout/parts.tsx';

const REQUESTS = {
  publish: 'Publish “{title}”',
  unpublish: 'Unpublish “{title}”',
  delete: 'Delete “{title}”',
} as const;

const REASONS: Record<NonNullable<Approval['reason']>, Phrase> = {
  revised: 'A newer revision was saved before anyone decided, so this request is superseded.',
  published: 'The article was published before anyone decided, so this request is superseded.',
  unpublished: 'The article became a draft before anyone decided, so this request is superseded.',
  trashed: 'The article was moved to the trash before anyone decided, so this request is superseded.',
  token_revoked: 'The token that asked was revoked, so this request is superseded.',
  app_disconnected: 'The app that asked was disconnected, so this request is superseded.',
  admin_disabled: 'The admin whose app asked was disabled, so this request is superseded.',
};

const OUTCOMES: Record<NonNullable<Approval['outcome']>, Phrase> = {
  scheduled: 'It goes live on {time}.',
  published: 'It went live on {time}.',
  cancelled: 'Its schedule was cancelled on {time}, so it did not go live.',
  replaced: 'Another revision took its place on {time}, so it did not go live.',
};

export function Request({ approval }: { approval: Approval }): Html {
  return <>{tx(REQUESTS[approval.action], { title: <Untrusted text={approval.title} /> })}</>;
}

export function Asker({ approval }: { approval: Approval }): Html {
  const { admin_name, admin_email, token_name, created_at } = approval;
  return (
    <span>
      {tx('Asked by {who}', { who: <Who admin={admin_name} token={token_name} email={admin_email} /> })} ·{' '}
      <Time at={created_at} />
    </span>
  );
}

function Decider({ approval }: { approval: Approval }): Html {
  return <Untrusted text={`${approval.decider_name} (${approval.decider_email})`} />;
}

/** A request is due when its own time comes, or the article's schedule. It may expire before that. */
export function Due({ approval: { publish_at, scheduled_at, expires_at } }: { approval: Approval }): Html {
  const [due] = [publish_at, scheduled_at].filter((at) => at !== null).sort();
  return (
    <span>
      {due && <strong>{tx('Due {time}', { time: <Time at={due} /> })} </strong>}
      {(!due || expires_at < due) && tx('Expires {time}', { time: <Time at={expires_at} /> })}
    </span>
  );
}

export function Consequence({ approval, url }: { approval: Approval; url: string }): Html {
  const { action, revision: number, publish_at } = approval;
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
    return <>{tx('Approving makes revision {number} public at {url} on {time}.', values)}</>;
  return (
    <>
      {tx('Approving makes revision {number} public at {url} at once.', values)}{' '}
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

function Note({ text }: { text: string | null }): Html {
  return (
    <>
      {text && (
        <blockquote>
          <Untrusted text={text} />
        </blockquote>
      )}
    </>
  );
}

export function Rejections({ rejections }: { rejections: Approval[] }): Html {
  return (
    <>
      {rejections.map((rejection) => (
        <Notice kind="problem">
          {tx(
            rejection.revision
              ? '{name} rejected this very text on {time}.'
              : '{name} rejected the same request on {time}.',
            {
              name: <Decider approval={rejection} />,
              time: <Time at={rejection.decided_at ?? ''} />,
            },
          )}{' '}
          <a href={paths.review(rejection.id)}>
            <Request approval={rejection} />
          </a>
          <Note text={rejection.note} />
        </Notice>
      ))}
    </>
  );
}

export function Outcome({ approval }: { approval: Approval }): Html {
  const { state, reason, decided_at, outcome, outcome_at, note, fixed_revision } = approval;
  if (state === 'expired')
    return <Notice kind="caution">{t('Nobody decided within 7 days, so this request expired.')}</Notice>;
  if (state === 'superseded') {
    const why = reason ? REASONS[reason] : 'The article changed before anyone decided, so this request is superseded.';
    return <Notice kind="caution">{t(why)}</Notice>;
  }
  const isApproved = state === 'approved';
  const isUndone = outcome === 'cancelled' || outcome === 'replaced';
  const values = { name: <Decider approval={approval} />, time: <Time at={decided_at ?? ''} /> };
  return (
    <Notice kind={isApproved && !isUndone ? 'done' : 'caution'}>
      {tx(isApproved ? 'Approved by {name} on {time}.' : 'Rejected by {name} on {time}.', values)}{' '}
      {fixed_revision &&
        t(
          isApproved ? 'It was fixed first, as revision {number}.' : 'Their fix is kept as a draft, revision {number}.',
          {
            number: fixed_revision,
          },
        )}{' '}
      {outcome && tx(OUTCOMES[outcome], { time: <Time at={outcome_at ?? ''} /> })}
      <Note text={note} />
    </Notice>
  );
}
