import { Hono } from 'hono';
import { listConnectedApps } from '../../accounts/oauth/consent.ts';
import { revokeToken } from '../../accounts/tokens/tokens.ts';
import { paths } from '../../blog/paths.ts';
import { Notice } from '../../web/document.tsx';
import { type Phrase, t, tx } from '../../web/language.ts';
import { type AdminContext, idParam, type SignedIn } from '../layout/context.ts';
import { Action } from '../layout/controls.tsx';
import { page } from '../layout/page.tsx';
import { Copyable, Heading, Row, Rows, Time, Untrusted } from '../layout/parts.tsx';
import { FORM, formOn } from '../layout/refused-form.tsx';
import { redirectWithNotice } from '../layout/success-notice.tsx';
import { destinationOf } from './consent.tsx';

const json = (value: object): string => JSON.stringify(value, null, 2);

function recipes(url: string): [app: string, how: Phrase, text: string][] {
  const addConnector = 'Under Connectors, choose Add custom connector, and give this URL';
  return [
    ['Claude Code', 'Run this, then sign in with /mcp', `claude mcp add --transport http --scope user ringi ${url}`],
    ['claude.ai', addConnector, url],
    ['Claude Desktop', addConnector, url],
    ['ChatGPT', 'Turn on developer mode under Apps, and create an app with this URL and OAuth', url],
    ['VS Code', 'Put this into .vscode/mcp.json', json({ servers: { ringi: { type: 'http', url } } })],
    ['Cursor', 'Put this into ~/.cursor/mcp.json', json({ mcpServers: { ringi: { url } } })],
    ['Codex', 'Run this', `codex mcp add ringi --url ${url}`],
    ['Gemini CLI', 'Run this, then sign in with /mcp auth ringi', `gemini mcp add -s user -t http ringi ${url}`],
    ['Ringi', 'Run this', `ringi add --transport http blog ${url} && ringi login blog`],
    [
      'mcp-remote',
      'For an app that can only start a local server',
      json({ mcpServers: { ringi: { command: 'npx', args: ['-y', 'mcp-remote', url] } } }),
    ],
  ];
}

async function showConnect(c: AdminContext, hasOAuth: boolean): Promise<Response> {
  const { accounts, person, origin } = c.var;
  const apps = await listConnectedApps(accounts, person);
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
                'claude.ai, Claude Desktop’s connectors and ChatGPT call from the internet, so they need the blog at a public HTTPS address.',
              )}
            </Notice>
          )}
          {recipes(origin + paths.mcp).map(([app, how, text], index) => (
            <details class="card recipe" open={index === 0}>
              <summary>{app}</summary>
              <Copyable label={t(how)} text={text} />
            </details>
          ))}
        </>
      ) : (
        <Notice kind="caution">
          {tx('Signing in from an app needs an HTTPS --url. Until then, use {token}.', { token: tokens })}
        </Notice>
      )}
      <h2>{t('Connected apps')}</h2>
      <Rows empty={t('None yet.')}>
        {apps.map(({ id, name, admin_email, redirect_uri, scope, last_used_at }) => (
          <Row
            detail={
              <>
                {destinationOf(new URL(redirect_uri ?? ''))} · {admin_email} ·{' '}
                {t(scope === 'write' ? 'Read and draft' : 'Only read')} ·{' '}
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
