// The pieces of the pages about an agent's request.
import type { Approval } from '../core/approvals.ts';
import type { Content } from '../core/content.ts';
import { LIMITS } from '../core/fields.ts';
import { type Html, Notice } from '../views/document.tsx';
import { t, tx } from '../views/language.ts';
import { paths } from '../views/paths.ts';
import { BodyField } from './article-form.tsx';
import { Field, Submit, Time, Untrusted, Who } from './parts.tsx';

const REQUESTS = {
  publish: 'Publish “{title}”',
  unpublish: 'Unpublish “{title}”',
  delete: 'Delete “{title}”',
} as const;

export function Request({ approval }: { approval: Approval }): Html {
  return <>{tx(REQUESTS[approval.action], { title: <Untrusted text={approval.title} /> })}</>;
}

export function Asker({ approval: { admin_name, token_name, created_at } }: { approval: Approval }): Html {
  return (
    <span>
      {tx('Asked by {who}', { who: <Who admin={admin_name} token={token_name} /> })} · <Time at={created_at} />
    </span>
  );
}

export function Consequence({
  approval: { action, revision: number, publish_at },
  url,
}: {
  approval: Approval;
  url: string;
}): Html {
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

export function Outcome({ approval }: { approval: Approval }): Html {
  const { state, decider_name, decided_at, publish_at, note, fixed_revision } = approval;
  if (state === 'expired')
    return <Notice kind="caution">{t('Nobody decided within 7 days, so this request expired.')}</Notice>;
  if (state === 'superseded')
    return (
      <Notice kind="caution">{t('The article changed before anyone decided, so this request is superseded.')}</Notice>
    );
  const isApproved = state === 'approved';
  const values = { name: <bdi>{decider_name}</bdi>, time: <Time at={decided_at ?? ''} /> };
  return (
    <Notice kind={isApproved ? 'done' : 'caution'}>
      {tx(isApproved ? 'Approved by {name} on {time}.' : 'Rejected by {name} on {time}.', values)}{' '}
      {fixed_revision && t('It was fixed first, as revision {number}.', { number: fixed_revision })}{' '}
      {isApproved && publish_at && tx('It is live from {time}.', { time: <Time at={publish_at} /> })}
      {note && <blockquote>{note}</blockquote>}
    </Notice>
  );
}

export type Fix = Pick<Content, 'title' | 'summary' | 'body'>;

export function FixForm({ id, fix, isOpen }: { id: string; fix: Fix; isOpen?: boolean }): Html {
  return (
    <details
      class="card"
      open={isOpen}
      data-fix={t('You have changed the text. Use the button under your fix, or undo it first.')}
    >
      <summary data-key="e">{t('Fix a typo')}</summary>
      <form method="post" action={`${paths.review(id)}/fix`} enctype="multipart/form-data" class="stack">
        <Field label="Title">
          <input name="title" value={fix.title} required />
        </Field>
        <Field label="Summary">
          <input name="summary" value={fix.summary} />
        </Field>
        <BodyField body={fix.body} />
        <div class="actions">
          <Submit label="Approve with my fix" />
          <small>{t('Your text is saved as a new revision, which is published in place of this one.')}</small>
        </div>
      </form>
    </details>
  );
}

export function DecisionBar({ id, canApprove }: { id: string; canApprove: boolean }): Html {
  return (
    <form method="post" action={`${paths.review(id)}/reject`} class="decision">
      <textarea
        name="note"
        rows={1}
        maxlength={LIMITS.note}
        aria-label={t('Note')}
        placeholder={t('Note for the agent (optional)')}
        data-key="r"
      />
      <Submit label="Reject" isPlain />
      <button
        type="submit"
        class="primary"
        formaction={`${paths.review(id)}/approve`}
        disabled={!canApprove}
        data-key="a"
      >
        {t('Approve')}
      </button>
    </form>
  );
}
