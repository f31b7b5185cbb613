import { type Context, Hono } from 'hono';
import { Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { addressOf } from '../../guard/address.ts';
import type { WebOptions } from '../../guard/http.ts';
import { createRateLimit } from '../../guard/rate-limit.ts';
import type { Blog } from '../core/blog.ts';
import { finishSetup, normalizeEmail, PASSWORD_LENGTH, requireSetupCode } from '../core/people-only/admins.ts';
import type { Sessions } from '../core/people-only/sessions.ts';
import { CardPage, type Html, Notice } from '../views/document.tsx';
import { limitBody } from '../views/form-body.ts';
import { readForm, seeOther } from './request.ts';

const THROTTLE_SECONDS = 15 * 60;

function EmailField({ value }: { value?: string }): Html {
  return (
    <label>
      Email
      <input type="email" name="email" value={value} autocomplete="username" required autofocus />
    </label>
  );
}

function SignInPage({ email, problem }: { email?: string; problem?: string }): Html {
  return (
    <CardPage title="Sign in">
      {problem && <Notice kind="problem">{problem}</Notice>}
      <form method="post" class="stack">
        <EmailField value={email} />
        <label>
          Password
          <input type="password" name="password" autocomplete="current-password" required />
        </label>
        <button type="submit" class="primary">
          Sign in
        </button>
        <small>
          Locked out? Whoever runs the server can use <code>ringi admin password</code>.
        </small>
      </form>
    </CardPage>
  );
}

function SetupPage({ email, name, problem }: { email?: string; name?: string; problem?: string }): Html {
  const { min, max } = PASSWORD_LENGTH;
  return (
    <CardPage title="Create the first admin">
      {problem && <Notice kind="problem">{problem}</Notice>}
      <form method="post" class="stack">
        <EmailField value={email} />
        <label>
          Name
          <input name="name" value={name} autocomplete="name" />
          <small>Readers see it on your articles.</small>
        </label>
        <label>
          Password
          <input type="password" name="password" autocomplete="new-password" minlength={min} maxlength={max} required />
          <small>At least {min} characters.</small>
        </label>
        <button type="submit" class="primary">
          Create admin
        </button>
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

function withCookies(c: Context, cookies: string[], path: string): Response {
  for (const cookie of cookies) c.header('Set-Cookie', cookie, { append: true });
  return seeOther(c, path);
}

/** The only admin routes that need no sign-in. */
export function signInRoutes(blog: Blog, { trustedHops }: WebOptions, sessions: Sessions): Hono {
  const smallForm = limitBody(16 * 1024, () => new Refusal('This form may be at most 16 KB.', 'too_large'));
  // The tightest limit is on the pair, so that one stranger can't lock an admin out.
  const perAddressAndEmail = createRateLimit(10, THROTTLE_SECONDS);
  const perAddress = createRateLimit(50, THROTTLE_SECONDS);
  const perEmail = createRateLimit(100, THROTTLE_SECONDS);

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
        const problem = `Too many failed attempts. Try again in ${Math.ceil(wait / 60)} minutes.`;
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
      return c.html(<SetupPage />);
    })
    .post('/setup', smallForm, async (c) => {
      const field = await readForm(c);
      const admin = { email: field('email'), name: field('name'), password: field('password') };
      try {
        await finishSetup(blog, c.req.query('code') ?? '', admin);
      } catch (error) {
        if (!(error instanceof Refusal) || error.kind === 'forbidden') throw error;
        return c.html(<SetupPage email={admin.email} name={admin.name} problem={error.message} />, 400);
      }
      return withCookies(c, (await sessions.signIn(admin.email, admin.password)) ?? [], '/admin/tokens');
    });
}
