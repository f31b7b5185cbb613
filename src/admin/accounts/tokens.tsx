import { Hono } from 'hono';
import { issueToken, listTokens, MAX_TOKEN_DAYS, revokeToken } from '../../accounts/tokens/tokens.ts';
import { paths } from '../../blog/paths.ts';
import type { Html } from '../../web/document.tsx';
import { t, tx } from '../../web/language.ts';
import { type AdminContext, idParam, readForm, type SignedIn } from '../layout/context.ts';
import { Action, InputField, SelectField, Submit } from '../layout/controls.tsx';
import { FormKey, readFormKey } from '../layout/form-key.tsx';
import { page } from '../layout/page.tsx';
import { Badge, Copyable, Heading, Row, Rows, Time } from '../layout/parts.tsx';
import { FORM, formOn } from '../layout/refused-form.tsx';
import { redirectWithNotice } from '../layout/success-notice.tsx';

function NewToken({ token, endpoint }: { token: string; endpoint: string }): Html {
  const command = `claude mcp add --transport http --scope user ringi ${endpoint} --header "Authorization: Bearer ${token}"`;
  return (
    <section class="card">
      <h2>{t('Your new token')}</h2>
      <p>{t('Copy it now: it is shown only this once.')}</p>
      <Copyable label={t('For Claude Code, paste this into a terminal')} text={command} />
      <Copyable label={t('For other apps: the URL (Streamable HTTP)')} text={endpoint} />
      <Copyable label={t('and the bearer token')} text={token} />
    </section>
  );
}

function TokenForm(): Html {
  return (
    <form method="post" action="/admin/tokens" class="card inline">
      <InputField label="Name" name="name" value="Claude Code" required />
      <SelectField
        label="May"
        name="scope"
        options={[
          ['write', t('Read and draft')],
          ['read', t('Only read')],
        ]}
      />
      <InputField label="Days" type="number" name="days" value="90" min="1" max={MAX_TOKEN_DAYS} required />
      <FormKey />
      <Submit label="Create token" />
    </form>
  );
}

async function showTokens(c: AdminContext, newToken?: string): Promise<Response> {
  const tokens = (await listTokens(c.var.accounts, c.var.person)).filter(({ client_id }) => !client_id);
  return page(
    c,
    t('Tokens'),
    <>
      <Heading>{t('Tokens')}</Heading>
      <p class="quiet">
        {t('A token lets an AI app read every draft and write new ones in your name. No token can publish.')}
      </p>
      {newToken ? <NewToken token={newToken} endpoint={c.var.origin + paths.mcp} /> : <TokenForm />}
      <Rows empty={t('No tokens yet.')}>
        {tokens.map(({ id, name, admin_email, scope, expires_at, last_used_at, state }) => (
          <Row
            detail={
              <>
                {admin_email} · {t(scope === 'write' ? 'Read and draft' : 'Only read')} ·{' '}
                {tx('until {time}', { time: <Time at={expires_at} /> })} ·{' '}
                {last_used_at ? tx('last used {time}', { time: <Time at={last_used_at} /> }) : t('never used')}
              </>
            }
            end={
              state === 'active' ? (
                <Action
                  to={`/admin/tokens/${id}/revoke`}
                  look="danger"
                  confirm="Revoke this token? Its app stops working."
                >
                  {t('Revoke')}
                </Action>
              ) : (
                <Badge state={state} />
              )
            }
          >
            {name}
          </Row>
        ))}
      </Rows>
    </>,
  );
}

async function createToken(c: AdminContext): Promise<Response> {
  const { accounts, person, admin } = c.var;
  const field = await readForm(c);
  const scope = field('scope') === 'write' ? 'write' : 'read';
  const wanted = { email: admin.email, name: field('name'), days: Number(field('days')), scope } as const;
  return showTokens(c, await issueToken(accounts, person, wanted, await readFormKey(c)));
}

async function revoke(c: AdminContext): Promise<Response> {
  await revokeToken(c.var.accounts, c.var.person, idParam(c));
  return redirectWithNotice(c, '/admin/tokens', 'revoked');
}

export const tokenRoutes = new Hono<SignedIn>()
  .on(FORM, '/', formOn(showTokens, createToken))
  .on(FORM, '/:id/revoke', formOn(showTokens, revoke));
