import type { Child } from 'hono/jsx';
import type { Comment, Thread } from '../../approvals/comments/comments.ts';
import { MAX_NOTE_LENGTH } from '../../approvals/notes.ts';
import { oneLine, shorten } from '../../base/text.ts';
import type { Html } from '../../web/document.tsx';
import type { Phrase } from '../../web/language.ts';
import { t, tx } from '../../web/language.ts';
import { adminPaths } from '../../web/paths.ts';
import type { AdminContext } from '../layout/context.ts';
import { Action, IgnoreEnter, Submit } from '../layout/controls.tsx';
import { Badge, Time, Untrusted, Who } from '../layout/parts.tsx';
import { control, FieldProblem, typedValue } from '../layout/refused-form.tsx';
import { TextArea } from '../layout/text-area.tsx';
import { Note } from './request-parts.tsx';
import type { RequestPage } from './request-view.ts';

/** No heading of an article can take such an id, since theirs are in lower case. */
export function threadAnchor(id: string): string {
  return `Comment-${id}`;
}

/** Keeps the reviewer's choice of difference. */
export function chosenView(c: AdminContext): string {
  return c.req.query('whole') ? '?whole=1' : '';
}

function actionOf({ c, approval }: RequestPage, rest = ''): { action: string; isRefused: boolean } {
  const path = `${adminPaths.review(approval.id)}/comments${rest}`;
  return { action: path + chosenView(c), isRefused: c.req.path === path };
}

function TextField({ label, isRefused }: { label: Phrase; isRefused: boolean }): Html {
  return (
    <>
      <TextArea
        {...(isRefused ? control('text') : { name: 'text' })}
        rows={2}
        maxlength={MAX_NOTE_LENGTH}
        aria-label={t(label)}
        placeholder={t(label)}
        required
        text={(isRefused && typedValue('text')) || ''}
      />
      {isRefused && <FieldProblem name="text" />}
    </>
  );
}

export function CommentText({ comment }: { comment: Comment }): Html {
  const { admin_name, admin_email, token_name, created_at, text } = comment;
  return (
    <div class={token_name === null ? 'words' : 'words by-app'}>
      <small title={admin_email}>
        {token_name !== null && [<Badge state="app" />, ' ']}
        <strong>
          <Who admin={admin_name} token={token_name} />
        </strong>{' '}
        · <Time at={created_at} />
      </small>
      <p>
        <Untrusted text={text} />
      </p>
    </div>
  );
}

function ThreadActions({ page, thread }: { page: RequestPage; thread: Thread }): Html {
  const reply = actionOf(page, `/${thread.id}/reply`);
  return (
    <div class="thread-actions">
      <details open={reply.isRefused}>
        <summary>{t('Reply')}</summary>
        <form method="post" action={reply.action} class="stack" data-comment-form>
          <TextField label="Your reply" isRefused={reply.isRefused} />
          <div class="actions">
            <Submit label="Send the reply" isPlain />
          </div>
        </form>
      </details>
      <Action to={actionOf(page, `/${thread.id}/${thread.resolved_at ? 'reopen' : 'resolve'}`).action}>
        {t(thread.resolved_at ? 'Reopen' : 'Resolve')}
      </Action>
    </div>
  );
}

/** `place` says where its quotation is now. A quotation that stands right above it is not repeated. */
export function ThreadView(props: { page: RequestPage; thread: Thread; place?: Child; hidesQuote?: boolean }): Html {
  const { page, thread, place, hidesQuote } = props;
  const content = (
    <>
      {place}
      {!hidesQuote && <Note text={thread.quote} />}
      {[thread, ...thread.replies].map((comment) => (
        <CommentText comment={comment} />
      ))}
      <ThreadActions page={page} thread={thread} />
    </>
  );
  if (!thread.resolved_at)
    return (
      <div class="thread" id={threadAnchor(thread.id)}>
        {content}
      </div>
    );
  return (
    <details class="thread" id={threadAnchor(thread.id)} open={page.c.req.path.includes(thread.id)}>
      <summary>
        {tx('Resolved by {name}', { name: <Untrusted text={thread.resolver_name ?? ''} /> })} ·{' '}
        <Untrusted text={shorten(oneLine(thread.text), 40)} />
      </summary>
      {content}
    </details>
  );
}

/** The threads that are not shown beside their text, and the form for a new one. */
export function Comments(props: {
  page: RequestPage;
  threads: Thread[];
  placeOf?: (thread: Thread) => Child;
  /** For a kind whose comments can point at something. */
  pointing?: { fields: Child; hint: Phrase };
}): Html {
  const { page, threads, placeOf, pointing } = props;
  const { action, isRefused } = actionOf(page);
  return (
    <section>
      <h2>{t('Comments')}</h2>
      {threads.map((thread) => (
        <ThreadView page={page} thread={thread} place={placeOf?.(thread)} />
      ))}
      {pointing && <p class="quiet">{t(pointing.hint)}</p>}
      <form
        method="post"
        action={action}
        class="stack new-comment"
        autocomplete="off"
        data-comment-form
        data-unsent={t('You have typed a comment that is not sent yet. Send it, or clear it.')}
      >
        <IgnoreEnter />
        {pointing?.fields}
        <TextField label="Your comment" isRefused={isRefused} />
        <div class="actions">
          <Submit label="Add the comment" isPlain />
          <button type="button" class="plain" data-cancel hidden>
            {t('Cancel')}
          </button>
        </div>
      </form>
    </section>
  );
}
