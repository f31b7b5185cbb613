// What `ringi demo` adds to the admin site: a link that signs in, and a way to switch between its people.

import { Hono } from 'hono';
import type { Sessions } from '../accounts/sessions.ts';
import { Refusal } from '../base/refusal.ts';
import { sha256 } from '../base/secrets.ts';
import { noSuchPage } from '../web/failure.ts';
import { type AdminContext, codeOf, type Demo, readForm, type SignedIn, withCookies } from './layout/context.ts';

const INBOX = '/admin/approvals';

export function demoLinkRoutes({ code, readPeople }: Demo, sessions: Sessions): Hono {
  return new Hono().get('/', async (c) => {
    if (sha256(codeOf(c)) !== sha256(code)) throw new Refusal('demo.wrong_link', {}, 'forbidden');
    const people = await readPeople();
    const first = people.find(({ disabled_at }) => !disabled_at) ?? people[0];
    return withCookies(c, await sessions.signInAs(first, 'link'), INBOX);
  });
}

/** A request stays open, to be seen as the next person on its route. Other pages may be closed to that person. */
function pageAfterSwitch(c: AdminContext): string {
  const from = URL.parse(c.req.header('referer') ?? '')?.pathname ?? '';
  return /^\/admin\/approvals\/[\w-]+/.exec(from)?.[0] ?? INBOX;
}

export function demoSwitchRoutes({ readPeople }: Demo, sessions: Sessions): Hono<SignedIn> {
  return new Hono<SignedIn>().post('/', async (c) => {
    const email = (await readForm(c))('email');
    const next = (await readPeople()).find((person) => person.email === email);
    if (!next) throw noSuchPage();
    return withCookies(c, await sessions.signInAs(next, 'link'), pageAfterSwitch(c));
  });
}
