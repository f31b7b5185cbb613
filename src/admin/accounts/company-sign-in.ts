// The way to the company's provider, and the way back from it.

import { type Context, Hono } from 'hono';
import type { Accounts } from '../../accounts/accounts.ts';
import { admitIdentity } from '../../accounts/company/admission.ts';
import { authorizationUrl, identify } from '../../accounts/company/provider.ts';
import type { Sessions } from '../../accounts/sessions.ts';
import { message } from '../../base/message.ts';
import { Refusal } from '../../base/refusal.ts';
import { newSecret } from '../../base/secrets.ts';
import { addressOf } from '../../guard/http/address.ts';
import type { WebOptions } from '../../guard/http/options.ts';
import { logOf } from '../../guard/http/request-log.ts';
import { createRateLimit } from '../../guard/rate-limit.ts';
import { noSuchPage, statusOf } from '../../web/failure.ts';
import { adminPaths } from '../../web/paths.ts';
import { seeOther, withCookies } from '../layout/context.ts';
import { findAttempt, forgetAttempt, keepAttempt } from './company-attempts.ts';
import { destination, showSignIn } from './sign-in-page.tsx';

/** A sign-in takes two, and each makes the server call the provider. An office shares one address. */
const REQUESTS_A_MINUTE = 120;

export function companySignInRoutes(accounts: Accounts, sessions: Sessions, web: WebOptions): Hono {
  const { company } = sessions;
  const { publicUrl, trustedHops, shared } = web;
  if (!company) return new Hono().on('GET', ['/company', '/callback'], () => Promise.reject(noSuchPage()));
  const redirectUri = publicUrl.origin + adminPaths.companyCallback;
  const perAddress = createRateLimit(REQUESTS_A_MINUTE, { name: 'company sign-in', shared });

  /** A refusal comes back on the sign-in page, which still leads to where the person was going. */
  async function limitAndExplain(c: Context, next: string, step: () => Promise<Response>): Promise<Response> {
    const wait = await perAddress.take(addressOf(c, trustedHops));
    if (wait) {
      c.header('Retry-After', String(wait));
      return showSignIn(c, sessions, publicUrl, { next, status: 429, problem: message('company.too_many', {}) });
    }
    try {
      return await step();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      logOf(c, web.log).info({ reason: error.message }, 'a company sign-in was refused');
      const offersAnotherAccount = error.kind === 'forbidden';
      const view = { next, status: statusOf(error), problem: error.reason, offersAnotherAccount };
      return showSignIn(c, sessions, publicUrl, view);
    }
  }

  return new Hono()
    .get('/company', (c) => {
      const next = destination(c.req.query('next'));
      return limitAndExplain(c, next, async () => {
        const attempt = { key: newSecret(), redirectUri, wantsAnotherAccount: !!c.req.query('another') };
        const url = await authorizationUrl(company, attempt, logOf(c, web.log));
        keepAttempt(c, publicUrl, { key: attempt.key, next });
        return seeOther(c, url.href);
      });
    })
    .get('/callback', async (c) => {
      const answer = new URL(c.req.url).searchParams;
      const attempt = findAttempt(c, answer.get('state') ?? '');
      // Back, or a reload, after a sign-in that worked.
      if (!attempt && (await sessions.adminOf(c.req.raw.headers))) return seeOther(c, '/admin');
      return limitAndExplain(c, attempt?.next ?? '/admin', async () => {
        if (!attempt) throw new Refusal('company.ended', {});
        const identity = await identify(company, { key: attempt.key, redirectUri }, answer, logOf(c, web.log));
        const cookies = await sessions.signInAs(await admitIdentity(accounts, identity), 'company');
        forgetAttempt(c, attempt);
        return withCookies(c, cookies, attempt.next);
      });
    });
}
