// The setup link and invitations.

import { type Context, Hono } from 'hono';
import { normalizeEmail } from '../../accounts/names.ts';
import { emailAddedByLink } from '../../accounts/people/admins.ts';
import { acceptInvitation, requireInvitation } from '../../accounts/people/invitations.ts';
import { requireSetupCode } from '../../accounts/people/setup.ts';
import { requirePasswords, type Sessions } from '../../accounts/sessions.ts';
import { READER } from '../../audit/actor.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Blog } from '../../blog/blog.ts';
import type { Locale } from '../../blog/settings/site.ts';
import { getSite, setUpBlog } from '../../blog/settings/site.ts';
import { CardPage } from '../../web/document.tsx';
import { contentSecurityPolicy } from '../../web/headers.ts';
import { language, t } from '../../web/language.ts';
import { codeOf, readForm, seeOther, withCookies } from '../layout/context.ts';
import { InputField, Submit } from '../layout/controls.tsx';
import { refusedStatus, showRefused, withRefusal } from '../layout/refused-form.tsx';
import { pathWithNotice } from '../layout/success-notice.tsx';
import { LocaleFields, NotificationLanguageField } from '../settings/locale-fields.tsx';
import { EmailField, NewPasswordField } from './credential-fields.tsx';
import { nameHint } from './public-name.tsx';
import { smallForm, type ThrottledSignIn } from './sign-in.tsx';
import { CompanyButton } from './sign-in-page.tsx';

interface FormOptions {
  publicUrl: URL;
  hasBlog: boolean;
}

function isInvited(c: Context): boolean {
  return c.req.path.endsWith('/join');
}

function firstPage(c: Context): string {
  return isInvited(c) ? '/admin' : '/admin/tokens';
}

/** The page's script puts in the browser's time zone, which no header names. */
async function suggestedLocale(blog: Blog): Promise<Locale> {
  return { language: language(), timeZone: (await getSite(blog, READER)).timeZone };
}

async function showForm(
  c: Context,
  blog: Blog,
  sessions: Sessions,
  { publicUrl, hasBlog }: FormOptions,
): Promise<Response> {
  const { company, takesPasswords } = sessions;
  const invitation = isInvited(c) ? await requireInvitation(blog, codeOf(c)) : undefined;
  if (!invitation) await requireSetupCode(blog, codeOf(c));
  const isRefused = refusedStatus() !== undefined;
  const offersCompany = !!invitation && !!company;
  const SiteFields = hasBlog ? LocaleFields : NotificationLanguageField;
  const form = (
    <form method="post" class="stack" data-takes-zone={!invitation && !isRefused ? '' : undefined}>
      {!takesPasswords && (
        <div>{t('Passwords are off. Give the email of your company account, which you sign in with next.')}</div>
      )}
      <EmailField value={invitation?.email} isFixed={!!invitation} hasFocus={!isRefused && !offersCompany} />
      <InputField label="Name" hint={nameHint(hasBlog)} name="name" autocomplete="name" />
      {takesPasswords && <NewPasswordField label="Password" />}
      {!invitation && <SiteFields {...(await suggestedLocale(blog))} />}
      <Submit label={invitation ? 'Create account' : 'Create admin'} isPlain={offersCompany} />
    </form>
  );
  const choices = offersCompany && (
    <div class="stack">
      <div>{t('Use the company account of {email}.', { email: invitation.email })}</div>
      <CompanyButton company={company} publicUrl={publicUrl} next="/admin" />
      {takesPasswords && [<small>{t('Or with a password:')}</small>, form]}
    </div>
  );
  c.header('Content-Security-Policy', contentSecurityPolicy({ scripts: true }));
  return c.html(
    <CardPage
      title={invitation ? t('Create your account ({role})', { role: t(invitation.role) }) : t('Create the first admin')}
      hasScript
    >
      {await withRefusal(choices || form)}
    </CardPage>,
    isRefused ? 400 : 200,
  );
}

/** Gives the new admin's email. */
async function addFromForm(c: Context, blog: Blog, sessions: Sessions): Promise<string> {
  const field = await readForm(c);
  // With passwords off, an invitation is accepted by signing in at the provider.
  if (isInvited(c) || field('password')) requirePasswords(sessions);
  const password = sessions.takesPasswords ? field('password') : undefined;
  const admin = { email: field('email'), name: field('name'), password };
  if (isInvited(c)) return (await acceptInvitation(blog, codeOf(c), admin)).email;
  const suggested = await suggestedLocale(blog);
  const locale = {
    language: field('language') || suggested.language,
    timeZone: field('timeZone') || suggested.timeZone,
  };
  return (await setUpBlog(blog, codeOf(c), admin, locale)).email;
}

export function newAdminRoutes(blog: Blog, sessions: Sessions, signIn: ThrottledSignIn, options: FormOptions): Hono {
  const show = (c: Context): Promise<Response> => showForm(c, blog, sessions, options);

  /** A used link opens nothing by itself: a repeat is a sign-in like any other, with its password and its limits. */
  async function welcome(c: Context, email: string, isRepeat: boolean): Promise<Response | undefined> {
    if (!sessions.takesPasswords)
      return seeOther(c, `/admin/sign-in?${new URLSearchParams({ created: '1', next: firstPage(c) })}`);
    const password = (await readForm(c))('password');
    const cookies = isRepeat ? (await signIn(c, email, password)).cookies : await sessions.signIn(email, password);
    return cookies && withCookies(c, cookies, pathWithNotice('joined', firstPage(c)));
  }

  async function welcomeAgain(c: Context): Promise<Response | undefined> {
    const email = normalizeEmail((await readForm(c))('email'));
    return (await emailAddedByLink(blog, codeOf(c))) === email ? welcome(c, email, true) : undefined;
  }

  return new Hono()
    .on('GET', ['/setup', '/join'], async (c) => {
      const admin = await sessions.adminOf(c.req.raw.headers);
      const cameBack = admin && admin.email === (await emailAddedByLink(blog, codeOf(c)));
      return cameBack ? seeOther(c, firstPage(c)) : show(c);
    })
    .on('POST', ['/setup', '/join'], smallForm, async (c) => {
      try {
        return (await welcome(c, await addFromForm(c, blog, sessions), false)) ?? seeOther(c, firstPage(c));
      } catch (error) {
        const again = error instanceof Refusal && (await welcomeAgain(c));
        return again || showRefused(c, error, () => show(c));
      }
    });
}
