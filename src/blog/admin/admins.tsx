import { Hono } from 'hono';
import { disableAdmin, enableAdmin, listAdmins } from '../core/people-only/admins.ts';
import { invite, listInvitations, withdrawInvitation } from '../core/people-only/invitations.ts';
import { t, tx } from '../views/language.ts';
import { paths } from '../views/paths.ts';
import { page } from './layout.tsx';
import { Action, Badge, Copyable, Field, Heading, Row, Rows, Submit, Time, Untrusted } from './parts.tsx';
import { type AdminContext, readForm, type SignedIn, seeOther } from './request.ts';

const CHANGES = { disable: disableAdmin, enable: enableAdmin, uninvite: withdrawInvitation };

async function showAdmins(c: AdminContext, newLink?: string): Promise<Response> {
  const { blog, admin: self } = c.var;
  const members = (await listAdmins(blog)).map(({ id, name, email, disabled_at }) => {
    const end = disabled_at ? (
      <Action to="/admin/admins/enable" fields={[['email', email]]}>
        {t('Enable')}
      </Action>
    ) : (
      <Action
        to="/admin/admins/disable"
        fields={[['email', email]]}
        look="danger"
        confirm="Disable this admin, and revoke their tokens?"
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
  const invited = (await listInvitations(blog)).map(({ email, expires_at }) => (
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
        <Field label="Email">
          <input type="email" name="email" required />
        </Field>
        <Submit label="Invite" />
      </form>
      {newLink && (
        <Copyable label={t('Send them this link. It works once, for 7 days, and is shown only now.')} text={newLink} />
      )}
      <Rows>{[...members, ...invited]}</Rows>
    </>,
  );
}

export const adminRoutes = new Hono<SignedIn>()
  .get('/', (c) => showAdmins(c))
  .post('/', async (c) =>
    showAdmins(
      c,
      c.var.origin + paths.invitation(await invite(c.var.blog, c.var.person, (await readForm(c))('email'))),
    ),
  );

for (const [verb, apply] of Object.entries(CHANGES)) {
  adminRoutes.post(`/${verb}`, async (c) => {
    await apply(c.var.blog, c.var.person, (await readForm(c))('email'));
    return seeOther(c, '/admin/admins');
  });
}
