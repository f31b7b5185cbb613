// What `ringi demo` adds to the admin site: a link that signs in, and a bar that switches between its people.

import { Hono } from 'hono';
import type { Admin } from '../accounts/people/admins.ts';
import type { Sessions } from '../accounts/sessions.ts';
import { Refusal } from '../base/refusal.ts';
import { sha256 } from '../base/secrets.ts';
import type { Html } from '../web/document.tsx';
import { noSuchPage } from '../web/failure.ts';
import { t } from '../web/language.ts';
import { type AdminContext, codeOf, readForm, type SignedIn, withCookies } from './layout/context.ts';
import { Action } from './layout/controls.tsx';

const INBOX = '/admin/approvals';

export interface Demo {
  /** The secret of the link, which works for as long as the demo runs. */
  code: string;
  /** The link signs in as the first. */
  people: [Admin, ...Admin[]];
  /** Of the article that says what to try. */
  guidePath: string;
}

export function demoLinkRoutes({ code, people }: Demo, sessions: Sessions): Hono {
  return new Hono().get('/', async (c) => {
    if (sha256(codeOf(c)) !== sha256(code)) throw new Refusal('demo.wrong_link', {}, 'forbidden');
    return withCookies(c, await sessions.signInAs(people[0], 'link'), INBOX);
  });
}

/** A request stays open, to be seen as the next person on its route. Other pages may be closed to that person. */
function pageAfterSwitch(c: AdminContext): string {
  const from = URL.parse(c.req.header('referer') ?? '')?.pathname ?? '';
  return /^\/admin\/approvals\/[\w-]+/.exec(from)?.[0] ?? INBOX;
}

export function demoSwitchRoutes({ people }: Demo, sessions: Sessions): Hono<SignedIn> {
  return new Hono<SignedIn>().post('/', async (c) => {
    const email = (await readForm(c))('email');
    const next = people.find((person) => person.email === email);
    if (!next) throw noSuchPage();
    return withCookies(c, await sessions.signInAs(next, 'link'), pageAfterSwitch(c));
  });
}

export function DemoBar({ demo, admin }: { demo: Demo; admin: Admin }): Html {
  const others = demo.people.filter(({ id }) => id !== admin.id);
  return (
    <aside class="notice actions" aria-label={t('Demo')} data-demo>
      <span>
        {t('This is a demo. You are {name} ({role}).', { name: admin.name, role: t(admin.role) })}{' '}
        <a href={demo.guidePath} target="_blank" rel="noopener">
          {t('What to try')}
        </a>
      </span>
      {others.map(({ email, name, role }) => (
        <Action to="/admin/demo/switch" fields={[['email', email]]}>
          {t('Switch to {name} ({role})', { name, role: t(role) })}
        </Action>
      ))}
    </aside>
  );
}
