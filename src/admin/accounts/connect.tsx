import { Hono } from 'hono';
import { listConnectedApps } from '../../accounts/oauth/consent.ts';
import { defaultEndpoint, endpointUrl } from '../../accounts/tokens/endpoints.ts';
import { revokeToken } from '../../accounts/tokens/tokens.ts';
import { type Html, Notice } from '../../web/document.tsx';
import { type Phrase, t, tx } from '../../web/language.ts';
import { type AdminContext, idParam, type SignedIn } from '../layout/context.ts';
import { Action } from '../layout/controls.tsx';
import { page } from '../layout/page.tsx';
import { Copyable, Heading, Row, Rows, Tabs, Time, Untrusted } from '../layout/parts.tsx';
import { FORM, formOn } from '../layout/refused-form.tsx';
import { redirectWithNotice } from '../layout/success-notice.tsx';
import { destinationOf } from './consent.tsx';
import { describeAccess, ENDPOINT_WORDS, serverNameOf } from './endpoint-words.ts';

const json = (value: object): string => JSON.stringify(value, null, 2);

function recipes(url: string, name: string, nameInHost: string): [app: string, how: Phrase, text: string][] {
  const addConnector = 'Under Connectors, choose Add custom connector, and give this URL';
  return [
    ['Claude Code', 'Run this, then sign in with /mcp', `claude mcp add --transport http --scope user ${name} ${url}`],
    ['claude.ai', addConnector, url],
    ['Claude Desktop', addConnector, url],
    ['ChatGPT', 'Turn on developer mode under Apps, and create an app with this URL and OAuth', url],
    ['VS Code', 'Put this into .vscode/mcp.json', json({ servers: { [name]: { type: 'http', url } } })],
    ['Cursor', 'Put this into ~/.cursor/mcp.json', json({ mcpServers: { [name]: { url } } })],
    ['Codex', 'Run this', `codex mcp add ${name} --url ${url}`],
    ['Gemini CLI', 'Run this, then sign in with /mcp auth {name}', `gemini mcp add -s user -t http ${name} ${url}`],
    ['Ringi', 'Run this', `ringi add --transport http ${nameInHost} ${url} && ringi login ${nameInHost}`],
    [
      'mcp-remote',
      'For an app that can only start a local server',
      json({ mcpServers: { [name]: { command: 'npx', args: ['-y', 'mcp-remote', url] } } }),
    ],
  ];
}

/** For one endpoint at a time, with a tab for each. */
function Recipes({ c }: { c: AdminContext }): Html {
  const { origin, endpoints } = c.var;
  const chosen = endpoints.find((endpoint) => endpoint === c.req.query('for')) ?? defaultEndpoint(endpoints);
  const name = serverNameOf(c, chosen);
  const tabs = endpoints.map((endpoint) => ({
    href: `/admin/connect?for=${endpoint}`,
    isCurrent: endpoint === chosen,
    text: t(ENDPOINT_WORDS[endpoint].label),
  }));
  return (
    <>
      {tabs.length > 1 && <Tabs label="Works at" tabs={tabs} />}
      {recipes(endpointUrl(origin, chosen), name, chosen === 'blog' ? 'blog' : name).map(([app, how, text], index) => (
        <details class="card recipe" open={index === 0}>
          <summary>{app}</summary>
          <Copyable label={t(how, { name })} text={text} />
        </details>
      ))}
    </>
  );
}

async function showConnect(c: AdminContext, hasOAuth: boolean): Promise<Response> {
  const { accounts, person, origin, endpoints } = c.var;
  const apps = (await listConnectedApps(accounts, person)).filter(({ endpoint }) => endpoints.includes(endpoint));
  const tokens = <a href="/admin/tokens">{t('a token')}</a>;
  return page(
    c,
    t('Connect'),
    <>
      <Heading>{t('Connect')}</Heading>
      {hasOAuth ? (
        <>
          <p class="quiet">
            {tx('Give an app the URL, and it sends you here to allow it. For a script, use {token}.', {
              token: tokens,
            })}
          </p>
          {!origin.startsWith('https:') && (
            <Notice kind="caution">
              {t(
                'claude.ai, Claude Desktop’s connectors and ChatGPT call from the internet, so they need a public HTTPS address.',
              )}
            </Notice>
          )}
          <Recipes c={c} />
        </>
      ) : (
        <Notice kind="caution">
          {tx('Signing in from an app needs an HTTPS --url. Until then, use {token}.', { token: tokens })}
        </Notice>
      )}
      <h2>{t('Connected apps')}</h2>
      <Rows empty={t('None yet.')}>
        {apps.map(({ id, name, admin_email, redirect_uri, endpoint, scope, last_used_at }) => (
          <Row
            detail={
              <>
                {destinationOf(new URL(redirect_uri ?? ''))} · {admin_email} ·{' '}
                {describeAccess({ endpoint, scope }, endpoints)} ·{' '}
                {last_used_at ? tx('last used {time}', { time: <Time at={last_used_at} /> }) : t('never used')}
              </>
            }
            end={
              <Action to={`/admin/connect/${id}/disconnect`} look="danger">
                {t('Disconnect')}
              </Action>
            }
          >
            <Untrusted text={name} />
          </Row>
        ))}
      </Rows>
    </>,
  );
}

async function disconnect(c: AdminContext): Promise<Response> {
  await revokeToken(c.var.accounts, c.var.person, idParam(c));
  return redirectWithNotice(c, '/admin/connect', 'disconnected');
}

export function connectRoutes(hasOAuth: boolean): Hono<SignedIn> {
  const show = (c: AdminContext): Promise<Response> => showConnect(c, hasOAuth);
  return new Hono<SignedIn>().get('/', show).on(FORM, '/:id/disconnect', formOn(show, disconnect));
}
