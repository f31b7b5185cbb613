import type { Child } from 'hono/jsx';
import { may } from '../../audit/permissions.ts';
import { CALL_KIND } from '../../gateway/calls/held-call.ts';
import type { Gateway } from '../../gateway/gateway.ts';
import { serversNeedingAttention } from '../../gateway/servers/overview.ts';
import { Notice } from '../../web/document.tsx';
import { listSeparator, t, tx } from '../../web/language.ts';
import type { AdminContext } from '../layout/context.ts';
import { Untrusted } from '../layout/parts.tsx';
import type { GatewayPages } from '../routes.tsx';
import { callView } from './call-view.tsx';
import { SERVERS_PATH } from './paths.ts';
import { serverRoutes } from './servers.tsx';

export function gatewayPages(gateway: Gateway): GatewayPages {
  /** An owner hears on every page of what keeps tools from apps. */
  function warning(c: AdminContext): Child {
    const isElsewhere = !c.req.path.startsWith(SERVERS_PATH);
    const names =
      isElsewhere && may(c.var.person, 'servers.manage') ? serversNeedingAttention(gateway, c.var.person) : [];
    if (!names.length) return undefined;
    return (
      <Notice kind="caution">
        {tx('These servers fail or have changed: {names}', { names: <Untrusted text={names.join(listSeparator())} /> })}
        {' · '}
        <a href={SERVERS_PATH}>{t('Open the Servers page')}</a>
      </Notice>
    );
  }

  return { servers: serverRoutes(gateway), views: { [CALL_KIND]: callView(gateway) }, warning };
}
