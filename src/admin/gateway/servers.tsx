import { Hono } from 'hono';
import { may } from '../../audit/permissions.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Gateway } from '../../gateway/gateway.ts';
import { acceptChanges } from '../../gateway/pins/accepting.ts';
import {
  checkServers,
  type Finding,
  listServers,
  listUnsettledCalls,
  refreshServers,
  type ServerOverview,
} from '../../gateway/servers/overview.ts';
import type { Html } from '../../web/document.tsx';
import { readFormData } from '../../web/form-body.ts';
import { t } from '../../web/language.ts';
import { RequestRow } from '../approvals/inbox.tsx';
import { type AdminContext, readForm, requires, type SignedIn, seeOther } from '../layout/context.ts';
import { Action } from '../layout/controls.tsx';
import { page } from '../layout/page.tsx';
import { Badge, Heading, Notices, Rows, Untrusted } from '../layout/parts.tsx';
import { FORM, formOn } from '../layout/refused-form.tsx';
import { redirectWithNotice } from '../layout/success-notice.tsx';
import { DefinitionChanges } from './definition-changes.tsx';
import { pathOfServer, SERVERS_PATH, serverAnchor } from './paths.ts';
import { ToolRules } from './tool-rules.tsx';

const LOOKS: Record<Finding['severity'], string> = {
  error: 'notice problem',
  warning: 'notice caution',
  info: 'quiet',
};

/** In the words of `ringi doctor`, which are English. */
function FindingView({ finding: { severity, layer, message, fix } }: { finding: Finding }): Html {
  return (
    <p class={`finding ${LOOKS[severity]}`} lang="en">
      <Untrusted text={`[${layer}] ${message}${fix && `\nFix: ${fix}`}`} />
    </p>
  );
}

function ServerView({ server, isOwner }: { server: ServerOverview; isOwner: boolean }): Html {
  const { name, health, findings, routeWarnings, tools, changes } = server;
  return (
    <section class="server" id={serverAnchor(name)}>
      <div class="heading">
        <h2>
          <Untrusted text={name} /> <Badge state={health} />
        </h2>
        {isOwner && (
          <Action to={`${SERVERS_PATH}/check`} fields={[['server', name]]}>
            {t('Check now')}
          </Action>
        )}
      </div>
      {health === 'failing' && !isOwner && <p class="quiet">{t('An owner can see the cause on this page.')}</p>}
      {findings.map((finding) => (
        <FindingView finding={finding} />
      ))}
      <Notices kind="caution" messages={routeWarnings} />
      {changes.length > 0 && <DefinitionChanges server={server} />}
      {tools.length ? <ToolRules tools={tools} /> : <p class="empty">{t('No tools are known yet.')}</p>}
    </section>
  );
}

export function serverRoutes(gateway: Gateway): Hono<SignedIn> {
  async function show(c: AdminContext): Promise<Response> {
    const { person } = c.var;
    await refreshServers(gateway, person);
    const servers = await listServers(gateway, person);
    const unsettled = await listUnsettledCalls(gateway, person);
    const content = (
      <>
        <Heading>{t('Servers')}</Heading>
        <p class="quiet">
          {t(
            'The first rule that matches a call decides. The rules are in the gateway’s file, which is read when it starts.',
          )}
        </p>
        {unsettled.length > 0 && <h2>{t('Approved calls that need a look')}</h2>}
        <Rows>
          {unsettled.map((approval) => (
            <RequestRow c={c} approval={approval} />
          ))}
        </Rows>
        {servers.map((server) => (
          <ServerView server={server} isOwner={may(person, 'servers.manage')} />
        ))}
      </>
    );
    return page(c, t('Servers'), content);
  }

  async function accept(c: AdminContext): Promise<Response> {
    const keys = [...new Set((await readFormData(c)).getAll('change').map(String))];
    if (!keys.length) throw new Refusal('server.nothing_chosen', {});
    await acceptChanges(gateway, c.var.person, (await readForm(c))('server'), keys);
    return redirectWithNotice(c, SERVERS_PATH, 'accepted');
  }

  async function check(c: AdminContext): Promise<Response> {
    const name = (await readForm(c))('server');
    await checkServers(gateway, c.var.person, name);
    return seeOther(c, pathOfServer(name));
  }

  return new Hono<SignedIn>()
    .get('/', show)
    .on(FORM, '/accept', requires('servers.manage'), formOn(show, accept))
    .on(FORM, '/check', requires('servers.manage'), formOn(show, check));
}
