import { Hono } from 'hono';
import { defaultEndpoint, type Endpoint, endpointUrl } from '../../accounts/tokens/endpoints.ts';
import { issueToken, listTokens, MAX_TOKEN_DAYS, revokeToken } from '../../accounts/tokens/tokens.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Html } from '../../web/document.tsx';
import { t, tx } from '../../web/language.ts';
import { type AdminContext, idParam, readForm, type SignedIn } from '../layout/context.ts';
import { Action, InputField, SelectField, Submit } from '../layout/controls.tsx';
import { FormKey, readFormKey } from '../layout/form-key.tsx';
import { page } from '../layout/page.tsx';
import { Badge, Copyable, Heading, Row, Rows, Time } from '../layout/parts.tsx';
import { FORM, formOn } from '../layout/refused-form.tsx';
import { redirectWithNotice } from '../layout/success-notice.tsx';
import { describeAccess, ENDPOINT_WORDS, serverNameOf } from './endpoint-words.ts';

function NewToken({ c, token, endpoint }: { c: AdminContext; token: string; endpoint: Endpoint }): Html {
  const url = endpointUrl(c.var.origin, endpoint);
  const name = serverNameOf(c, endpoint);
  const command = `claude mcp add --transport http --scope user ${name} ${url} --header "Authorization: Bearer ${token}"`;
  return (
    <section class="card">
      <h2>{t('Your new token')}</h2>
      <p>{t('Copy it now: it is shown only this once.')}</p>
      <Copyable label={t('For Claude Code, paste this into a terminal')} text={command} />
      <Copyable label={t('For other apps: the URL (Streamable HTTP)')} text={url} />
      <Copyable label={t('and the bearer token')} text={token} />
    </section>
  );
}

function AboutTokens({ endpoints }: { endpoints: Endpoint[] }): Html {
  if (endpoints.length === 1) return <p class="quiet">{t(ENDPOINT_WORDS[defaultEndpoint(endpoints)].aboutTokens)}</p>;
  const words = endpoints.map((endpoint) => ENDPOINT_WORDS[endpoint]);
  return (
    <dl class="terms">{words.map(({ label, aboutTokens }) => [<dt>{t(label)}</dt>, <dd>{t(aboutTokens)}</dd>])}</dl>
  );
}

function TokenForm({ endpoints }: { endpoints: Endpoint[] }): Html {
  const endpoint = defaultEndpoint(endpoints);
  const hasChoice = endpoints.length > 1;
  const scopes = hasChoice
    ? ({ write: 'Read and write', read: 'Only read' } as const)
    : ENDPOINT_WORDS[endpoint].scopes;
  return (
    <form method="post" action="/admin/tokens" class="card inline">
      <InputField label="Name" name="name" value="Claude Code" required />
      {hasChoice ? (
        <SelectField
          label="Works at"
          name="endpoint"
          value={endpoint}
          options={endpoints.map((option) => [option, t(ENDPOINT_WORDS[option].label)])}
        />
      ) : (
        <input type="hidden" name="endpoint" value={endpoint} />
      )}
      <SelectField
        label="May"
        name="scope"
        options={[
          ['write', t(scopes.write)],
          ['read', t(scopes.read)],
        ]}
      />
      <InputField label="Days" type="number" name="days" value="90" min="1" max={MAX_TOKEN_DAYS} required />
      <FormKey />
      <Submit label="Create token" />
    </form>
  );
}

async function showTokens(c: AdminContext, newToken?: Html): Promise<Response> {
  const { accounts, person, endpoints } = c.var;
  const tokens = (await listTokens(accounts, person)).filter(
    ({ client_id, endpoint }) => !client_id && endpoints.includes(endpoint),
  );
  return page(
    c,
    t('Tokens'),
    <>
      <Heading>{t('Tokens')}</Heading>
      <AboutTokens endpoints={endpoints} />
      {newToken ?? <TokenForm endpoints={endpoints} />}
      <Rows empty={t('No tokens yet.')}>
        {tokens.map(({ id, name, admin_email, endpoint, scope, expires_at, last_used_at, state }) => (
          <Row
            detail={
              <>
                {admin_email} · {describeAccess({ endpoint, scope }, endpoints)} ·{' '}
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
  const { accounts, person, admin, endpoints } = c.var;
  const field = await readForm(c);
  const endpoint = endpoints.find((served) => served === (field('endpoint') || defaultEndpoint(endpoints)));
  if (!endpoint) throw new Refusal('token.endpoint_not_served', {});
  const scope = field('scope') === 'write' ? 'write' : 'read';
  const wanted = { email: admin.email, name: field('name'), days: Number(field('days')), scope, endpoint } as const;
  const token = await issueToken(accounts, person, wanted, await readFormKey(c));
  return showTokens(c, <NewToken c={c} token={token} endpoint={endpoint} />);
}

async function revoke(c: AdminContext): Promise<Response> {
  await revokeToken(c.var.accounts, c.var.person, idParam(c));
  return redirectWithNotice(c, '/admin/tokens', 'revoked');
}

export const tokenRoutes = new Hono<SignedIn>()
  .on(FORM, '/', formOn(showTokens, createToken))
  .on(FORM, '/:id/revoke', formOn(showTokens, revoke));
