import { endpointUrl } from '../accounts/tokens/endpoints.ts';
import type { Approvals } from '../approvals/approvals.ts';
import { OPERATOR } from '../audit/actor.ts';
import type { Log } from '../base/log.ts';
import { inEnglish } from '../base/message.ts';
import { counted } from '../base/text.ts';
import { formatFinding } from '../client/failures/failure.ts';
import type { ServerEntry } from '../gateway/config/file.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { openGateway } from '../gateway/open.ts';
import { checkServers, listServers, type ServerOverview, type ToolOverview } from '../gateway/servers/overview.ts';
import { listenForRedirect } from '../host/connections/oauth-redirect.ts';
import { oauthStore } from '../host/connections/oauth-store.ts';
import { tally } from './output.ts';
import type { ServeFlags } from './serve-flags.ts';

export { readGatewayFile } from '../gateway/config/file.ts';

const TREATMENTS = { pass: 'passed', hold: 'held', deny: 'denied' };

export function openWithFlags(
  approvals: Approvals,
  servers: ServerEntry[],
  { maxProcesses, idleTimeout }: ServeFlags,
  log: Log,
): Promise<Gateway> {
  const signIns = { store: oauthStore, listenForRedirect };
  return openGateway(approvals, servers, { signIns, log, maxProcesses, idleMs: idleTimeout * 1000 });
}

function treatmentOf({ absence, rulings }: ToolOverview): string {
  if (absence) return absence === 'changed' ? 'withheld' : 'off';
  return [...new Set(rulings.map(({ action }) => TREATMENTS[action]))].sort().join(' or ');
}

function describeServer({ name, health, tools, findings, routeWarnings, changes }: ServerOverview): string[] {
  const summary = {
    working: [counted(tools.length, 'tool'), ...tally(tools.map(treatmentOf))].join(', '),
    failing: 'failing',
    starting: 'no answer yet',
  }[health];
  const notes = [
    ...findings.filter(({ severity }) => severity !== 'info').map(formatFinding),
    ...routeWarnings.map(inEnglish),
    ...(changes.length ? ['Its definitions have changed. An owner can accept that on the Servers page.'] : []),
  ];
  return [`  ${name}: ${summary}`, ...notes.map((note) => note.replace(/^/gm, '    '))];
}

/** Starts each server once, and gives the lines that say what came of that. */
export async function describe(gateway: Gateway, origin: string): Promise<string[]> {
  await checkServers(gateway, OPERATOR);
  return [
    `The gateway is at ${endpointUrl(origin, 'gateway')}, in front of these servers:`,
    ...(await listServers(gateway, OPERATOR)).flatMap(describeServer),
  ];
}
