import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { normalizeEmail } from '../../accounts/names.ts';
import { PASSWORD_LENGTH } from '../../accounts/people/passwords.ts';
import type { Sessions } from '../../accounts/sessions.ts';
import type { Message } from '../../base/message.ts';
import { message } from '../../base/message.ts';
import { Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { addressOf } from '../../guard/http/address.ts';
import type { WebOptions } from '../../guard/http/options.ts';
import { createRateLimit } from '../../guard/rate-limit.ts';
import { CardPage, type Html } from '../../web/document.tsx';
import { limitBody } from '../../web/form-body.ts';
import { type Phrase, t, tx } from '../../web/language.ts';
import { readForm, seeOther, withCookies } from '../layout/context.ts';
import { InputField, Submit } from '../layout/controls.tsx';
import { Notices } from '../layout/parts.tsx';
import { showRefused } from '../layout/refused-form.tsx';

export const THROTTLE_SECONDS = 15 * 60;

export const smallForm: MiddlewareHandler = limitBody(
  16 * 1024,
  () => new Refusal('form.too_large', { size: '16 KB' }, 'too_large'),
);

export function EmailField({
  value,
  isFixed,
  hasFocus,
}: {
  value?: string;
  isFixed?: boolean;
  hasFocus: boolean;
}): Html {
  return (
    <InputField
      label="Email"
      type="email"
      name="email"
      value={value}
      autocomplete="username"
      required
      readonly={isFixed}
      autofocus={hasFocus}
    />
  );
}

export function NewPasswordField({ label }: { label: Phrase }): Html {
  const { min, max } = PASSWORD_LENGTH;
  return (
    <InputField
      label={label}
      hint={t('At least {min} characters.', { min })}
      type="password"
      name="password"
      autocomplete="new-password"
      minlength={min}
      maxlength={max}
      required
    />
  );
}

function SignInPage({ email, problem }: { email?: string; problem?: Message }): Html {
  return (
    <CardPage title={t('Sign in')}>
      {problem && <Notices kind="problem" messages={[problem]} />}
      <form method="post" class="stack">
        <EmailField value={email} hasFocus={!email} />
        <InputField label="Password" type="password" name="password" autocomplete="current-password" required />
        <Submit label="Sign in" />
        <small>
          {tx('Locked out? Whoever runs the server can use {command}.', { command: <code>ringi admin password</code> })}
        </small>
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

/** Gives the cookies to set, or else how many seconds to wait, which is 0 if the email or the password is wrong. */
export type ThrottledSignIn = (
  c: Context,
  email: string,
  password: string,
) => Promise<{ cookies?: string[]; wait: number }>;

export function throttleSignIn(sessions: Sessions, { trustedHops, shared }: WebOptions): ThrottledSignIn {
  // The tightest limit is on the pair, so that one stranger can't lock an admin out.
  const perAddressAndEmail = createRateLimit(10, { name: 'sign-in pair', seconds: THROTTLE_SECONDS, shared });
  const perAddress = createRateLimit(50, { name: 'sign-in address', seconds: THROTTLE_SECONDS, shared });
  const perEmail = createRateLimit(100, { name: 'sign-in email', seconds: THROTTLE_SECONDS, shared });

  return async (c, email, password) => {
    const address = addressOf(c, trustedHops);
    const account = sha256(normalizeEmail(email));
    const throttles = [
      [perAddress, address],
      [perAddressAndEmail, `${address} ${account}`],
      [perEmail, account],
    ] as const;
    for (const [limit, key] of throttles) {
      const wait = await limit.take(key);
      if (wait) return { wait };
    }
    const cookies = await sessions.signIn(email, password);
    if (cookies) for (const [limit, key] of throttles) await limit.giveBack(key);
    return { cookies, wait: 0 };
  };
}

export function signInRoutes(sessions: Sessions, signIn: ThrottledSignIn): Hono {
  return new Hono()
    .get('/sign-in', async (c) =>
      (await sessions.adminOf(c.req.raw.headers)) ? seeOther(c, destination(c)) : c.html(<SignInPage />),
    )
    .post('/sign-in', smallForm, async (c) => {
      const field = await readForm(c);
      const email = field('email');
      const { cookies, wait } = await signIn(c, email, field('password'));
      if (cookies) return withCookies(c, cookies, destination(c));
      if (!wait) {
        const wrong = new Refusal('sign_in.wrong', {}, 'forbidden', 'password');
        return showRefused(c, wrong, () => c.html(<SignInPage email={email} />, 401));
      }
      const problem =
        wait > 60
          ? message('sign_in.wait_minutes', { count: Math.ceil(wait / 60) })
          : message('sign_in.wait_minute', {});
      return c.html(<SignInPage email={email} problem={problem} />, 429, { 'Retry-After': String(wait) });
    })
    .post('/sign-out', async (c) => withCookies(c, await sessions.signOut(c.req.raw.headers), '/admin/sign-in'));
}
