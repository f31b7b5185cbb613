// The setup link and invitations.

import { type Context, Hono } from 'hono';
import { normalizeEmail } from '../../accounts/names.ts';
import { emailAddedByLink } from '../../accounts/people/admins.ts';
import { acceptInvitation, requireInvitation } from '../../accounts/people/invitations.ts';
import { requireSetupCode } from '../../accounts/people/setup.ts';
import type { Sessions } from '../../accounts/sessions.ts';
import { READER } from '../../audit/actor.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Blog } from '../../blog/blog.ts';
import type { Locale } from '../../blog/settings/site.ts';
import { getSite, setUpBlog } from '../../blog/settings/site.ts';
import { CardPage } from '../../web/document.tsx';
import { contentSecurityPolicy } from '../../web/headers.ts';
import { language, t } from '../../web/language.ts';
import { readForm, seeOther, withCookies } from '../layout/context.ts';
import { InputField, Submit } from '../layout/controls.tsx';
import { refusedStatus, showRefused, withRefusal } from '../layout/refused-form.tsx';
import { pathWithNotice } from '../layout/success-notice.tsx';
import { LocaleFields } from '../settings/locale-fields.tsx';
import { EmailField, NewPasswordField, smallForm, type ThrottledSignIn } from './sign-in.tsx';

function isInvited(c: Context): boolean {
  return c.req.path.endsWith('/join');
}

function codeOf(c: Context): string {
  return c.req.query('code') ?? '';
}

function firstPage(c: Context): string {
  return isInvited(c) ? '/admin' : '/admin/tokens';
}

/** The page's script puts in the browser's time zone, which no header names. */
async function suggestedLocale(blog: Blog): Promise<Locale> {
  return { language: language(), timeZone: (await getSite(blog, READER)).timeZone };
}

async function showForm(c: Context, blog: Blog): Promise<Response> {
  const invitation = isInvited(c)
    ? await requireInvitation(blog, codeOf(c))
    : void (await requireSetupCode(blog, codeOf(c)));
  const isRefused = refusedStatus() !== undefined;
  const form = (
    <form method="post" class="stack" data-takes-zone={!invitation && !isRefused ? '' : undefined}>
      <EmailField value={invitation?.email} isFixed={!!invitation} hasFocus={!isRefused} />
      <InputField label="Name" hint={t('Readers see it on your articles.')} name="name" autocomplete="name" />
      <NewPasswordField label="Password" />
      {!invitation && <LocaleFields {...(await suggestedLocale(blog))} />}
      <Submit label="Create admin" />
    </form>
  );
  c.header('Content-Security-Policy', contentSecurityPolicy({ scripts: true }));
  return c.html(
    <CardPage title={t(invitation ? 'Join as an admin' : 'Create the first admin')} hasScript>
      {await withRefusal(form)}
    </CardPage>,
    isRefused ? 400 : 200,
  );
}

/** Gives the new admin's email. */
async function addFromForm(c: Context, blog: Blog): Promise<string> {
  const field = await readForm(c);
  const admin = { email: field('email'), name: field('name'), password: field('password') };
  if (isInvited(c)) return (await acceptInvitation(blog, codeOf(c), admin)).email;
  const suggested = await suggestedLocale(blog);
  const locale = {
    language: field('language') || suggested.language,
    timeZone: field('timeZone') || suggested.timeZone,
  };
  return (await setUpBlog(blog, codeOf(c), admin, locale)).email;
}

export function newAdminRoutes(blog: Blog, sessions: Sessions, signIn: ThrottledSignIn): Hono {
  /** A used link opens nothing by itself: this is a sign-in like any other, with its password and its limits. */
  async function signInAgain(c: Context): Promise<string[] | undefined> {
    const field = await readForm(c);
    const isRepeat = (await emailAddedByLink(blog, codeOf(c))) === normalizeEmail(field('email'));
    return isRepeat ? (await signIn(c, field('email'), field('password'))).cookies : undefined;
  }

  return new Hono()
    .on('GET', ['/setup', '/join'], async (c) => {
      const admin = await sessions.adminOf(c.req.raw.headers);
      const cameBack = admin && admin.email === (await emailAddedByLink(blog, codeOf(c)));
      return cameBack ? seeOther(c, firstPage(c)) : showForm(c, blog);
    })
    .on('POST', ['/setup', '/join'], smallForm, async (c) => {
      const welcome = pathWithNotice('joined', firstPage(c));
      try {
        const email = await addFromForm(c, blog);
        return withCookies(c, (await sessions.signIn(email, (await readForm(c))('password'))) ?? [], welcome);
      } catch (error) {
        const cookies = error instanceof Refusal && (await signInAgain(c));
        return cookies ? withCookies(c, cookies, welcome) : showRefused(c, error, () => showForm(c, blog));
      }
    });
}
