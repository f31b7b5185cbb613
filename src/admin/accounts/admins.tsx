import { Hono } from 'hono';
import { normalizeEmail } from '../../accounts/names.ts';
import { type Admin, changeRole, disableAdmin, enableAdmin, listAdmins } from '../../accounts/people/admins.ts';
import { invite, listInvitations, withdrawInvitation } from '../../accounts/people/invitations.ts';
import { ROLES, type Role } from '../../audit/roles.ts';
import type { Html } from '../../web/document.tsx';
import type { Phrase } from '../../web/language.ts';
import { t, tx } from '../../web/language.ts';
import { adminPaths } from '../../web/paths.ts';
import type { AdminContext, SignedIn } from '../layout/context.ts';
import { readForm } from '../layout/context.ts';
import { Action, InputField, SelectField, Submit } from '../layout/controls.tsx';
import { FormKey, readFormKey } from '../layout/form-key.tsx';
import { page } from '../layout/page.tsx';
import { Badge, Copyable, Heading, Row, Rows, Time, Untrusted } from '../layout/parts.tsx';
import { FORM, formOn } from '../layout/refused-form.tsx';
import { redirectWithNotice } from '../layout/success-notice.tsx';

const ROLE_HINTS: Record<Role, Phrase> = {
  writer: 'Drafts, asks for review and comments.',
  editor: 'Also approves, and takes articles down.',
  owner: 'Also manages people, settings and the route.',
};

const CHANGES = [
  ['/disable', disableAdmin, 'disabled'],
  ['/enable', enableAdmin, 'enabled'],
  ['/uninvite', withdrawInvitation, 'revoked'],
] as const;

function RoleForm({ admin: { email, role } }: { admin: Admin }): Html {
  return (
    <form method="post" action="/admin/admins/role" class="actions">
      <input type="hidden" name="email" value={email} />
      <select name="role" aria-label={t('Role of {email}', { email })}>
        {ROLES.map((option) => (
          <option value={option} selected={option === role}>
            {t(option)}
          </option>
        ))}
      </select>
      <Submit label="Change role" isPlain />
    </form>
  );
}

function AccessButton({ admin: { email, disabled_at } }: { admin: Admin }): Html {
  return disabled_at ? (
    <Action to="/admin/admins/enable" fields={[['email', email]]}>
      {t('Enable')}
    </Action>
  ) : (
    <Action
      to="/admin/admins/disable"
      fields={[['email', email]]}
      look="danger"
      confirm="Disable this person, and revoke their tokens and preview links?"
    >
      {t('Disable')}
    </Action>
  );
}

async function showAdmins(c: AdminContext, newLink?: string): Promise<Response> {
  const { accounts, person, admin: self } = c.var;
  const members = (await listAdmins(accounts, person)).map((admin) => (
    <Row
      detail={admin.email}
      end={[<RoleForm admin={admin} />, admin.id !== self.id && <AccessButton admin={admin} />]}
    >
      <Untrusted text={admin.name} /> {admin.disabled_at && <Badge state="disabled" />}
    </Row>
  ));
  const invited = (await listInvitations(accounts, person)).map(({ email, role, expires_at }) => (
    <Row
      detail={[t(role), ' · ', tx('Invited, until {time}', { time: <Time at={expires_at} /> })]}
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
    t('People'),
    <>
      <Heading>{t('People')}</Heading>
      <dl class="terms">{ROLES.map((role) => [<dt>{t(role)}</dt>, <dd>{t(ROLE_HINTS[role])}</dd>])}</dl>
      <form method="post" action="/admin/admins" class="card inline">
        <InputField label="Email" type="email" name="email" required />
        <SelectField label="Role" name="role" options={ROLES.map((role) => [role, t(role)])} />
        <FormKey />
        <Submit label="Invite" />
      </form>
      {newLink && (
        <Copyable label={t('Send them this link. It works once, for 7 days, and is shown only now.')} text={newLink} />
      )}
      <div class="people">
        <Rows>{[...members, ...invited]}</Rows>
      </div>
    </>,
  );
}

async function sendInvitation(c: AdminContext): Promise<Response> {
  const field = await readForm(c);
  const wanted = { email: field('email'), role: field('role') || 'writer' };
  const secret = await invite(c.var.accounts, c.var.person, wanted, await readFormKey(c));
  return showAdmins(c, c.var.origin + adminPaths.invitation(secret));
}

async function saveRole(c: AdminContext): Promise<Response> {
  const { accounts, person, admin } = c.var;
  const field = await readForm(c);
  await changeRole(accounts, person, field('email'), field('role'));
  const losesThisPage = normalizeEmail(field('email')) === admin.email && field('role') !== 'owner';
  return redirectWithNotice(c, losesThisPage ? '/admin' : '/admin/admins', 'role_changed');
}

export const adminRoutes = new Hono<SignedIn>()
  .on(FORM, '/', formOn(showAdmins, sendInvitation))
  .on(FORM, '/role', formOn(showAdmins, saveRole));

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
