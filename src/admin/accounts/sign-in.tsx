import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { normalizeEmail } from '../../accounts/names.ts';
import type { Sessions } from '../../accounts/sessions.ts';
import { message } from '../../base/message.ts';
import { Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { addressOf } from '../../guard/http/address.ts';
import type { WebOptions } from '../../guard/http/options.ts';
import { createRateLimit } from '../../guard/rate-limit.ts';
import { limitBody } from '../../web/form-body.ts';
import { readForm, seeOther, withCookies } from '../layout/context.ts';
import { showRefused } from '../layout/refused-form.tsx';
import { destination, type SignInView, showSignIn } from './sign-in-page.tsx';

export const THROTTLE_SECONDS = 15 * 60;

export const smallForm: MiddlewareHandler = limitBody(
  16 * 1024,
  () => new Refusal('form.too_large', { size: '16 KB' }, 'too_large'),
);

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

export function signInRoutes(
  sessions: Sessions,
  signIn: ThrottledSignIn,
  { publicUrl, isDemo }: { publicUrl: URL; isDemo: boolean },
): Hono {
  const nextOf = (c: Context): string => destination(c.req.query('next'));
  const show = (c: Context, view?: Omit<SignInView, 'next'>): Response | Promise<Response> =>
    showSignIn(c, sessions, publicUrl, { ...view, next: nextOf(c), isDemo });

  return new Hono()
    .get('/sign-in', async (c) => ((await sessions.adminOf(c.req.raw.headers)) ? seeOther(c, nextOf(c)) : show(c)))
    .post('/sign-in', smallForm, async (c) => {
      if (!sessions.takesPasswords) return show(c, { status: 403, problem: message('password.off', {}) });
      const field = await readForm(c);
      const email = field('email');
      const { cookies, wait } = await signIn(c, email, field('password'));
      if (cookies) return withCookies(c, cookies, nextOf(c));
      if (!wait) {
        const wrong = new Refusal('sign_in.wrong', {}, 'forbidden', 'password');
        return showRefused(c, wrong, () => show(c, { status: 401, email }));
      }
      const problem =
        wait > 60
          ? message('sign_in.wait_minutes', { count: Math.ceil(wait / 60) })
          : message('sign_in.wait_minute', {});
      c.header('Retry-After', String(wait));
      return show(c, { status: 429, email, problem });
    })
    .post('/sign-out', async (c) => withCookies(c, await sessions.signOut(c.req.raw.headers), '/admin/sign-in'));
}
