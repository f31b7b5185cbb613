import { Hono } from 'hono';
import { Refusal } from '../../base/refusal.ts';
import type { WebOptions } from '../../guard/http-options.ts';
import { createRateLimit } from '../../guard/rate-limit.ts';
import { changePassword, rename } from '../core/people-only/admins.ts';
import type { Sessions } from '../core/people-only/sessions.ts';
import { Notice } from '../views/document.tsx';
import { t } from '../views/language.ts';
import { page } from './layout.tsx';
import { Field, Heading, Submit } from './parts.tsx';
import { readForm, type SignedIn, seeOther, withCookies } from './request.ts';
import { NewPasswordField, THROTTLE_SECONDS } from './sign-in.tsx';

export function accountRoutes(sessions: Sessions, { shared }: WebOptions): Hono<SignedIn> {
  // Or an unattended browser would be a way to guess the password.
  const guesses = createRateLimit(10, { name: 'password', seconds: THROTTLE_SECONDS, shared });
  return new Hono<SignedIn>()
    .get('/', (c) =>
      page(
        c,
        t('Account'),
        <>
          <Heading>{t('Account')}</Heading>
          {c.req.query('saved') && <Notice kind="done">{t('Saved.')}</Notice>}
          <form method="post" class="card stack narrow">
            <Field label="Name" hint={t('Readers see it on your articles.')}>
              <input name="name" value={c.var.admin.name} required />
            </Field>
            <Submit label="Save" />
          </form>
          <form method="post" action="/admin/account/password" class="card stack narrow">
            <input name="email" value={c.var.admin.email} autocomplete="username" hidden />
            <Field label="Current password">
              <input type="password" name="current" autocomplete="current-password" required />
            </Field>
            <NewPasswordField label="New password" />
            <Submit label="Change password" />
            <small>{t('This signs you out everywhere else.')}</small>
          </form>
        </>,
      ),
    )
    .post('/', async (c) => {
      await rename(c.var.blog, c.var.person, (await readForm(c))('name'));
      return seeOther(c, '/admin/account?saved=1');
    })
    .post('/password', async (c) => {
      const { blog, person, admin } = c.var;
      const field = await readForm(c);
      if (await guesses.take(admin.id))
        throw new Refusal('Too many failed attempts. Try again in 15 minutes.', 'forbidden');
      if (!(await sessions.signIn(admin.email, field('current'))))
        throw new Refusal('The current password is wrong.', 'forbidden');
      await guesses.giveBack(admin.id);
      await changePassword(blog, person, admin.email, field('password'));
      return withCookies(c, (await sessions.signIn(admin.email, field('password'))) ?? [], '/admin/account?saved=1');
    });
}
