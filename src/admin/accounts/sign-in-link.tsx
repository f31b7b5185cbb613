// The page of the link that `ringi admin sign-in` prints.

import { Hono } from 'hono';
import type { Accounts } from '../../accounts/accounts.ts';
import { redeemSignInLink, requireSignInLink } from '../../accounts/people/sign-in-links.ts';
import type { Sessions } from '../../accounts/sessions.ts';
import { CardPage } from '../../web/document.tsx';
import { contentSecurityPolicy } from '../../web/headers.ts';
import { t } from '../../web/language.ts';
import { codeOf, withCookies } from '../layout/context.ts';
import { Submit } from '../layout/controls.tsx';

/** Only the button uses the link up, since chat apps open the links that are pasted into them. */
export function signInLinkRoutes(accounts: Accounts, sessions: Sessions): Hono {
  return new Hono()
    .get('/', async (c) => {
      const { email } = await requireSignInLink(accounts, codeOf(c));
      // The script keeps a double click from sending the form twice.
      c.header('Content-Security-Policy', contentSecurityPolicy({ scripts: true }));
      return c.html(
        <CardPage title={t('Sign in')} hasScript>
          <p>{t('This link signs you in as {email}. It works once.', { email })}</p>
          <form method="post" class="stack">
            <Submit label="Sign in" />
          </form>
        </CardPage>,
      );
    })
    .post('/', async (c) => {
      const admin = await redeemSignInLink(accounts, codeOf(c));
      return withCookies(c, await sessions.signInAs(admin, 'link'), '/admin');
    });
}
