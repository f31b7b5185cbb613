// What a request asks for, and what became of it, in words.

import type { Child } from 'hono/jsx';
import type { GeneralReason } from '../../approvals/approvals.ts';
import type { RequestKinds } from '../../approvals/kinds.ts';
import { kindNamed } from '../../approvals/kinds.ts';
import type { Approval } from '../../approvals/requests.ts';
import { wasAmendedByAsker } from '../../approvals/routes/progress.ts';
import { type Html, Notice } from '../../web/document.tsx';
import { fillIn, language, type Phrase, t, tx } from '../../web/language.ts';
import { Badge, Time, Untrusted, Who } from '../layout/parts.tsx';

const REASONS: Record<GeneralReason, Phrase> = {
  token_revoked: 'The token that asked was revoked, so this request is superseded.',
  app_disconnected: 'The app that asked was disconnected, so this request is superseded.',
  admin_disabled: 'The person who asked was disabled, so this request is superseded.',
  withdrawn: 'The person who asked has withdrawn this request.',
  fixed: 'A reviewer made a fix, which goes through the route as a new request.',
};

export function RequestHeading({ approval, kinds }: { approval: Approval; kinds: RequestKinds }): Html {
  const { heading } = kindNamed(kinds, approval.kind).wording[language()];
  return <>{fillIn(heading, { title: <Untrusted text={approval.title} /> })}</>;
}

export function StateBadge({ approval, kinds }: { approval: Approval; kinds?: RequestKinds }): Html {
  const { kind, state, reason, outcome } = approval;
  if (reason === 'fixed' && kinds?.get(kind)?.isFixNarrowing) return <Badge state="narrowed" />;
  if (outcome === 'running' || outcome === 'failed' || outcome === 'unknown') return <Badge state={outcome} />;
  return <Badge state={reason === 'withdrawn' || reason === 'fixed' ? reason : state} />;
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

export function Decider({ approval }: { approval: Approval }): Html {
  return <Untrusted text={`${approval.decider_name} (${approval.decider_email})`} />;
}

export function Note({ text }: { text: string | null }): Html {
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

/** A request may expire before it is due. */
export function Due({ approval: { expires_at }, due }: { approval: Approval; due: string | undefined }): Html {
  return (
    <span>
      {due && <strong>{tx('Due {time}', { time: <Time at={due} /> })} </strong>}
      {(!due || expires_at < due) && tx('Expires {time}', { time: <Time at={expires_at} /> })}
    </span>
  );
}

export function Outcome(props: {
  approval: Approval;
  /** Why it was superseded, if that is particular to its kind. */
  reason?: string;
  /** It was approved, but did not take effect in the end. */
  isUndone?: boolean;
  /** More about a decision. */
  children?: Child;
}): Html {
  const { approval, reason = t('Its subject changed before anyone decided, so this request is superseded.') } = props;
  const { state, decided_at, note } = approval;
  if (state === 'expired')
    return <Notice kind="caution">{t('Nobody decided within 7 days, so this request expired.')}</Notice>;
  const general: Phrase | undefined = wasAmendedByAsker(approval)
    ? 'The person who asked made a change, which goes through the route as a new request.'
    : REASONS[approval.reason as GeneralReason];
  if (state === 'superseded')
    return (
      <Notice kind="caution">
        {general ? t(general) : reason}
        <Note text={note} />
      </Notice>
    );
  const isApproved = state === 'approved';
  const values = { name: <Decider approval={approval} />, time: <Time at={decided_at ?? ''} /> };
  return (
    <Notice kind={isApproved && !props.isUndone ? 'done' : 'caution'}>
      {tx(isApproved ? 'Approved by {name} on {time}.' : 'Rejected by {name} on {time}.', values)} {props.children}
      <Note text={note} />
    </Notice>
  );
}
