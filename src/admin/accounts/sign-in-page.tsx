import type { Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { CompanySettings } from '../../accounts/company/settings.ts';
import type { Sessions } from '../../accounts/sessions.ts';
import type { Message } from '../../base/message.ts';
import { CardPage, type Html, Notice } from '../../web/document.tsx';
import { contentSecurityPolicy } from '../../web/headers.ts';
import { t, tx } from '../../web/language.ts';
import { InputField, Submit } from '../layout/controls.tsx';
import { Notices } from '../layout/parts.tsx';
import { EmailField } from './credential-fields.tsx';

/** Only ever a path of the admin site, whatever the link said. */
export function destination(next: string | undefined): string {
  const wanted = URL.parse(next ?? '', 'http://ringi.invalid/admin/');
  const isAdminPage = wanted?.pathname.startsWith('/admin/') && !wanted.pathname.startsWith('/admin/sign-');
  return next && wanted && isAdminPage ? wanted.pathname + wanted.search : '/admin';
}

/** At the public address, since the provider sends the browser back there, and the attempt's cookie must be there too. */
function companyStartUrl(publicUrl: URL, query: Record<string, string>): string {
  return `${publicUrl.origin}/admin/sign-in/company?${new URLSearchParams(query)}`;
}

/** A link and not a form, since browsers hold each redirect after a form to `form-action`. */
export function CompanyButton(props: { company: CompanySettings; publicUrl: URL; next: string }): Html {
  const { company, publicUrl, next } = props;
  return (
    <a class="button primary" href={companyStartUrl(publicUrl, { next })} rel="nofollow" data-company-sign-in>
      {company.name ? t('Sign in with {name}', { name: company.name }) : t('Sign in with your company account')}
    </a>
  );
}

export interface SignInView {
  next: string;
  status?: ContentfulStatusCode;
  email?: string;
  problem?: Message;
  /** The provider would otherwise come straight back with the account that was refused. */
  offersAnotherAccount?: boolean;
  /** A demo's people have no password. */
  isDemo?: boolean;
}

function PasswordForm({ next, email, isAlone }: { next: string; email?: string; isAlone: boolean }): Html {
  return (
    <form method="post" action={`/admin/sign-in?${new URLSearchParams({ next })}`} class="stack">
      <EmailField value={email} hasFocus={isAlone && !email} />
      <InputField label="Password" type="password" name="password" autocomplete="current-password" required />
      <Submit label="Sign in" isPlain={!isAlone} />
    </form>
  );
}

export function showSignIn(
  c: Context,
  { company, takesPasswords }: Sessions,
  publicUrl: URL,
  { next, status = 200, email, problem, offersAnotherAccount, isDemo }: SignInView,
): Response | Promise<Response> {
  // The script keeps an interrupted form's text through the visit to the provider.
  if (company) c.header('Content-Security-Policy', contentSecurityPolicy({ scripts: true }));
  const command = <code>{takesPasswords ? 'ringi admin password' : 'ringi admin sign-in'}</code>;
  const wayBackIn = takesPasswords
    ? tx('Locked out? Ask an owner for a reset link, or whoever runs the server for {command}.', { command })
    : tx('Locked out? Whoever runs the server can use {command}.', { command });
  return c.html(
    <CardPage title={t('Sign in')} hasScript={!!company}>
      {isDemo && (
        <Notice kind="caution">{t('This is a demo. To sign in again, open the link that ringi demo printed.')}</Notice>
      )}
      {problem && <Notices kind="problem" messages={[problem]} />}
      {!problem && company && c.req.query('created') && (
        <Notice kind="done">{t('Your account is ready. Sign in to go on.')}</Notice>
      )}
      <div class="stack">
        {company && <CompanyButton company={company} publicUrl={publicUrl} next={next} />}
        {offersAnotherAccount && (
          <a href={companyStartUrl(publicUrl, { next, another: '1' })}>{t('Use another account')}</a>
        )}
        {company && takesPasswords && <small>{t('Or with a password:')}</small>}
        {takesPasswords && <PasswordForm next={next} email={email} isAlone={!company} />}
        {!isDemo && <small>{wayBackIn}</small>}
      </div>
    </CardPage>,
    status,
  );
}
