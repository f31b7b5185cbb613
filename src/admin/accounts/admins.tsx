import { Hono } from 'hono';
import { disableAdmin, enableAdmin, listAdmins } from '../../accounts/people/admins.ts';
import { invite, listInvitations, withdrawInvitation } from '../../accounts/people/invitations.ts';
import { t, tx } from '../../web/language.ts';
import { adminPaths } from '../../web/paths.ts';
import { type AdminContext, readForm, type SignedIn } from '../layout/context.ts';
import { Action, InputField, Submit } from '../layout/controls.tsx';
import { FormKey, readFormKey } from '../layout/form-key.tsx';
import { page } from '../layout/page.tsx';
import { Badge, Copyable, Heading, Row, Rows, Time, Untrusted } from '../layout/parts.tsx';
import { FORM, formOn } from '../layout/refused-form.tsx';
import { redirectWithNotice } from '../layout/success-notice.tsx';

const CHANGES = [
  ['/disable', disableAdmin, 'disabled'],
  ['/enable', enableAdmin, 'enabled'],
  ['/uninvite', withdrawInvitation, 'revoked'],
] as const;

async function showAdmins(c: AdminContext, newLink?: string): Promise<Response> {
  const { accounts, person, admin: self } = c.var;
  const members = (await listAdmins(accounts, person)).map(({ id, name, email, disabled_at }) => {
    const end = disabled_at ? (
      <Action to="/admin/admins/enable" fields={[['email', email]]}>
        {t('Enable')}
      </Action>
    ) : (
      <Action
        to="/admin/admins/disable"
        fields={[['email', email]]}
        look="danger"
        confirm="Disable this admin, and revoke their tokens and preview links?"
      >
        {t('Disable')}
      </Action>
    );
    return (
      <Row detail={email} end={id !== self.id && end}>
        <Untrusted text={name} /> {disabled_at && <Badge state="disabled" />}
      </Row>
    );
  });
  const invited = (await listInvitations(accounts, person)).map(({ email, expires_at }) => (
    <Row
      detail={tx('Invited, until {time}', { time: <Time at={expires_at} /> })}
      end={
        <Action to="/admin/admins/uninvite" fields={[['email', email]]} look="danger">
          {t('Revoke')}
        </Action>
      }
    >
      {email}
    </Row>
  ));
  return page(
    c,
    t('Admins'),
    <>
      <Heading>{t('Admins')}</Heading>
      <p class="quiet">{t('Every admin can publish, and can manage the others.')}</p>
      <form method="post" action="/admin/admins" class="card inline">
        <InputField label="Email" type="email" name="email" required />
        <FormKey />
        <Submit label="Invite" />
      </form>
      {newLink && (
        <Copyable label={t('Send them this link. It works once, for 7 days, and is shown only now.')} text={newLink} />
      )}
      <Rows>{[...members, ...invited]}</Rows>
    </>,
  );
}

async function sendInvitation(c: AdminContext): Promise<Response> {
  const secret = await invite(c.var.accounts, c.var.person, (await readForm(c))('email'), await readFormKey(c));
  return showAdmins(c, c.var.origin + adminPaths.invitation(secret));
}

export const adminRoutes = new Hono<SignedIn>().on(FORM, '/', formOn(showAdmins, sendInvitation));

for (const [path, apply, done] of CHANGES) {
  adminRoutes.on(
    FORM,
    path,
    formOn(showAdmins, async (c) => {
      await apply(c.var.accounts, c.var.person, (await readForm(c))('email'));
      return redirectWithNotice(c, '/admin/admins', done);
    }),
  );
}
