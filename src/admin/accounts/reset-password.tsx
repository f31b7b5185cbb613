// The page of a password-reset link.

import { type Context, Hono } from 'hono';
import type { Accounts } from '../../accounts/accounts.ts';
import { emailResetByLink, requireResetLink, resetPassword } from '../../accounts/people/reset-links.ts';
import { requirePasswords, type Sessions } from '../../accounts/sessions.ts';
import { Refusal } from '../../base/refusal.ts';
import { CardPage } from '../../web/document.tsx';
import { t } from '../../web/language.ts';
import { codeOf, readForm, seeOther, withCookies } from '../layout/context.ts';
import { Submit } from '../layout/controls.tsx';
import { refusedStatus, showRefused, withRefusal } from '../layout/refused-form.tsx';
import { pathWithNotice } from '../layout/success-notice.tsx';
import { EmailField, NewPasswordField } from './credential-fields.tsx';
import { smallForm, type ThrottledSignIn } from './sign-in.tsx';

async function showForm(c: Context, accounts: Accounts): Promise<Response> {
  const { email } = await requireResetLink(accounts, codeOf(c));
  const form = (
    <form method="post" class="stack">
      <EmailField value={email} isFixed hasFocus={false} />
      <NewPasswordField label="New password" />
      <Submit label="Change password" />
      <small>{t('This signs you out everywhere else.')}</small>
    </form>
  );
  return c.html(
    <CardPage title={t('Choose a new password')}>{await withRefusal(form)}</CardPage>,
    refusedStatus() ?? 200,
  );
}

export function resetPasswordRoutes(accounts: Accounts, sessions: Sessions, signIn: ThrottledSignIn): Hono {
  /** For a double click. A used link opens nothing by itself: this is a sign-in, with its password and its limits. */
  async function signInAgain(c: Context, password: string): Promise<string[] | undefined> {
    const email = await emailResetByLink(accounts, codeOf(c));
    return email ? (await signIn(c, email, password)).cookies : undefined;
  }

  return new Hono()
    .get('/', async (c) => {
      requirePasswords(sessions);
      const admin = await sessions.adminOf(c.req.raw.headers);
      const cameBack = admin && admin.email === (await emailResetByLink(accounts, codeOf(c)));
      return cameBack ? seeOther(c, '/admin') : showForm(c, accounts);
    })
    .post('/', smallForm, async (c) => {
      requirePasswords(sessions);
      const password = (await readForm(c))('password');
      const done = pathWithNotice('password_changed', '/admin');
      try {
        const { email } = await resetPassword(accounts, codeOf(c), password);
        return withCookies(c, (await sessions.signIn(email, password)) ?? [], done);
      } catch (error) {
        const cookies = error instanceof Refusal && (await signInAgain(c, password));
        return cookies ? withCookies(c, cookies, done) : showRefused(c, error, () => showForm(c, accounts));
      }
    });
}
