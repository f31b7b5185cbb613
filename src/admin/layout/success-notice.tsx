// A form that worked says so on the page that follows it.
import type { Context } from 'hono';
import type { Html } from '../../web/document.tsx';
import { type Phrase, t } from '../../web/language.ts';
import { seeOther } from './context.ts';

/** By the name of the query parameter that asks for each. */
const MESSAGES = {
  saved: 'Saved.',
  published: 'Published. Readers can see it now.',
  scheduled: 'The schedule is set.',
  unscheduled: 'The schedule is cancelled.',
  unpublished: 'Unpublished. It is a draft again.',
  reverted: 'That text is now the newest revision.',
  fetched: 'Fetched, and saved as a new revision.',
  fetched_in_part: 'Some could not be fetched, and are listed below. The rest are saved as a new revision.',
  fetched_nothing: 'Nothing new could be fetched. The reasons are listed below.',
  fetched_same: 'There was nothing new to fetch.',
  trashed: 'The article is moved to the trash.',
  restored: 'Restored as a draft.',
  erased: 'Erased for good.',
  uploaded: 'The image is uploaded.',
  deleted: 'The image is deleted.',
  renamed: 'The topic is renamed. No live or scheduled article had it.',
  renamed_and_asked: 'The topic is renamed in drafts. Readers get the new name once this request is approved.',
  followed: 'The review goes on with a revision that has both changes.',
  asked: 'Review is asked for. Nothing changes until it is approved.',
  withdrawn: 'The request is withdrawn.',
  commented: 'The comment is saved.',
  revoked: 'Revoked. It no longer works.',
  disconnected: 'The app is disconnected.',
  disabled: 'The account is disabled.',
  enabled: 'The account is enabled.',
  role_changed: 'The role is changed.',
  allowed: 'Images from that host now show.',
  removed: 'Images from that host no longer show.',
  redirect_added: 'The redirect is added.',
  redirect_removed: 'The redirect is removed.',
  accepted: 'The changes are accepted.',
  password_changed: 'Your password is changed.',
  joined: 'Your account is ready, and you are signed in.',
} satisfies Record<string, Phrase>;

export type Success = keyof typeof MESSAGES;

const SHORTFALLS: string[] = ['fetched_in_part', 'fetched_nothing'] satisfies Success[];

export function pathWithNotice(done: Success, path: string): string {
  return `${path}${path.includes('?') ? '&' : '?'}${done}=1`;
}

export function redirectWithNotice(c: Context, path: string, done: Success): Response {
  return seeOther(c, pathWithNotice(done, path));
}

export function SuccessNotice({ c }: { c: Context }): Html {
  const [done = '', message] = Object.entries(MESSAGES).find(([name]) => c.req.query(name)) ?? [];
  return (
    <>
      {message && (
        <div class={SHORTFALLS.includes(done) ? 'notice caution' : 'notice done'} role="status" data-done={done}>
          {t(message)}
        </div>
      )}
    </>
  );
}
