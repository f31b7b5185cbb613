import { type Context, Hono } from 'hono';
import { Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { addressOf } from '../../guard/address.ts';
import type { WebOptions } from '../../guard/http-options.ts';
import { createRateLimit } from '../../guard/rate-limit.ts';
import type { Blog } from '../core/blog.ts';
import { finishSetup, normalizeEmail, PASSWORD_LENGTH, requireSetupCode } from '../core/people-only/admins.ts';
import { acceptInvitation, requireInvitation } from '../core/people-only/invitations.ts';
import type { Sessions } from '../core/people-only/sessions.ts';
import { CardPage, type Html } from '../views/document.tsx';
import { limitBody } from '../views/form-body.ts';
import { type Phrase, t, tx } from '../views/language.ts';
import { Field, Notices, Submit } from './parts.tsx';
import { readForm, seeOther, withCookies } from './request.ts';

export const THROTTLE_SECONDS = 15 * 60;

function EmailField({ value, isFixed }: { value?: string; isFixed?: boolean }): Html {
  return (
    <Field label="Email">
      <input type="email" name="email" value={value} autocomplete="username" required readonly={isFixed} autofocus />
    </Field>
  );
}

export function NewPasswordField({ label }: { label: Phrase }): Html {
  const { min, max } = PASSWORD_LENGTH;
  return (
    <Field label={label} hint={t('At least {min} characters.', { min })}>
      <input type="password" name="password" autocomplete="new-password" minlength={min} maxlength={max} required />
    </Field>
  );
}

function SignInPage({ email, problem }: { email?: string; problem?: string }): Html {
  return (
    <CardPage title={t('Sign in')}>
      {problem && <Notices kind="problem" messages={[problem]} />}
      <form method="post" class="stack">
        <EmailField value={email} />
        <Field label="Password">
          <input type="password" name="password" autocomplete="current-password" required />
        </Field>
        <Submit label="Sign in" />
        <small>
          {tx('Locked out? Whoever runs the server can use {command}.', { command: <code>ringi admin password</code> })}
        </small>
      </form>
    </CardPage>
  );
}

function NewAdminPage({
  isInvited,
  email,
  name,
  problem,
}: {
  isInvited: boolean;
  email?: string;
  name?: string;
  problem?: string;
}): Html {
  return (
    <CardPage title={t(isInvited ? 'Join as an admin' : 'Create the first admin')}>
      {problem && <Notices kind="problem" messages={[problem]} />}
      <form method="post" class="stack">
        <EmailField value={email} isFixed={isInvited} />
        <Field label="Name" hint={t('Readers see it on your articles.')}>
          <input name="name" value={name} autocomplete="name" />
        </Field>
        <NewPasswordField label="Password" />
        <Submit label="Create admin" />
      </form>
    </CardPage>
  );
}

/** Only ever a path of the admin site, whatever the link said. */
function destination(c: Context): string {
  const wanted = URL.parse(c.req.query('next') ?? '', c.req.url);
  const isAdminPage = wanted?.pathname.startsWith('/admin/') && !wanted.pathname.startsWith('/admin/sign-');
  return wanted && isAdminPage ? wanted.pathname + wanted.search : '/admin';
}

/** The only admin routes that need no sign-in. */
export function signInRoutes(blog: Blog, { trustedHops, shared }: WebOptions, sessions: Sessions): Hono {
  const smallForm = limitBody(16 * 1024, () => new Refusal('This form may be at most 16 KB.', 'too_large'));
  // The tightest limit is on the pair, so that one stranger can't lock an admin out.
  const perAddressAndEmail = createRateLimit(10, { name: 'sign-in pair', seconds: THROTTLE_SECONDS, shared });
  const perAddress = createRateLimit(50, { name: 'sign-in address', seconds: THROTTLE_SECONDS, shared });
  const perEmail = createRateLimit(100, { name: 'sign-in email', seconds: THROTTLE_SECONDS, shared });

  return new Hono()
    .get('/sign-in', async (c) =>
      (await sessions.adminOf(c.req.raw.headers)) ? seeOther(c, destination(c)) : c.html(<SignInPage />),
    )
    .post('/sign-in', smallForm, async (c) => {
      const field = await readForm(c);
      const email = field('email');
      const address = addressOf(c, trustedHops);
      const account = sha256(normalizeEmail(email));
      const throttles = [
        [perAddress, address],
        [perAddressAndEmail, `${address} ${account}`],
        [perEmail, account],
      ] as const;
      for (const [limit, key] of throttles) {
        const wait = await limit.take(key);
        if (!wait) continue;
        const problem =
          wait > 60
            ? `Too many failed attempts. Try again in ${Math.ceil(wait / 60)} minutes.`
            : 'Too many failed attempts. Try again in 1 minute.';
        return c.html(<SignInPage email={email} problem={problem} />, 429, { 'Retry-After': String(wait) });
      }
      const cookies = await sessions.signIn(email, field('password'));
      if (!cookies) return c.html(<SignInPage email={email} problem="The email or the password is wrong." />, 401);
      for (const [limit, key] of throttles) await limit.giveBack(key);
      return withCookies(c, cookies, destination(c));
    })
    .post('/sign-out', async (c) => withCookies(c, await sessions.signOut(c.req.raw.headers), '/admin/sign-in'))
    .get('/setup', async (c) => {
      await requireSetupCode(blog, c.req.query('code') ?? '');
      return c.html(<NewAdminPage isInvited={false} />);
    })
    .get('/join', async (c) =>
      c.html(<NewAdminPage isInvited email={(await requireInvitation(blog, c.req.query('code') ?? '')).email} />),
    )
    .on('POST', ['/setup', '/join'], smallForm, async (c) => {
      const isInvited = c.req.path.endsWith('/join');
      const field = await readForm(c);
      const given = { email: field('email'), name: field('name'), password: field('password') };
      try {
        const { email } = await (isInvited ? acceptInvitation : finishSetup)(blog, c.req.query('code') ?? '', given);
        return withCookies(
          c,
          (await sessions.signIn(email, given.password)) ?? [],
          isInvited ? '/admin' : '/admin/tokens',
        );
      } catch (error) {
        if (!(error instanceof Refusal) || error.kind === 'forbidden') throw error;
        return c.html(
          <NewAdminPage isInvited={isInvited} email={given.email} name={given.name} problem={error.message} />,
          400,
        );
      }
    });
}
