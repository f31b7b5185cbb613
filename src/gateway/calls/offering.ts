import type { Agent } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { recordUse } from '../../audit/uses.ts';
import { shorten } from '../../base/text.ts';
import { runsOnTrust } from '../../client/config/server.ts';
import type { CatalogEntry, Gateway } from '../gateway.ts';
import { isDenied, rulingsOf } from '../rules/ruling.ts';
import { currentOffer, refresh } from '../servers/listing.ts';

function isOff({ server, tool }: CatalogEntry): boolean {
  return isDenied(server.entry, tool) || server.review.blocked.has(tool.name);
}

/** A read token gets only what a trusted server calls read-only, and what can pass. */
export function isAllowedFor({ scope }: Agent, found: CatalogEntry): boolean {
  if (isOff(found)) return false;
  if (scope === 'write') return true;
  const { server, tool } = found;
  const canPass = rulingsOf(server.entry, tool).some(({ action }) => action === 'pass');
  return runsOnTrust(server.entry.config, tool) && canPass;
}

/** To apps, a tool that is denied does not exist. */
export async function findTool(gateway: Gateway, agent: Agent, name: string): Promise<CatalogEntry | undefined> {
  authorize(agent, 'calls.make');
  if (!gateway.catalog.has(name)) {
    const neverListed = [...gateway.servers.values()].filter(({ pins, entry }) => !pins && name.startsWith(entry.name));
    await Promise.all(neverListed.map((server) => refresh(gateway, server)));
  }
  const found = gateway.catalog.get(name);
  if (found && isAllowedFor(agent, found)) return found;
  const detail = found ? { ...namesOf(found), reason: 'denied' } : { tool: shorten(name, 100), reason: 'withheld' };
  await recordUse(gateway, agent, 'call.refuse', detail);
  // A tool that only needs a write token is still given, so that the guard answers with insufficient_scope.
  return found && !isOff(found) ? found : undefined;
}

/** Those that are accepted, that their server still offers this person in that form, and that the rules leave on. */
export async function listTools(gateway: Gateway, agent: Agent): Promise<CatalogEntry[]> {
  authorize(agent, 'calls.make');
  const servers = [...gateway.servers.values()];
  const offers = await Promise.all(servers.map((server) => currentOffer(gateway, server, agent.adminId)));
  return [...gateway.catalog.values()].filter((found) => {
    const offered = offers[servers.indexOf(found.server)]?.tools.get(found.tool.name);
    return offered?.fingerprint === found.fingerprint && !isOff(found);
  });
}

export function namesOf({ server, tool }: CatalogEntry): { server: string; tool: string } {
  return { server: server.entry.name, tool: tool.name };
}
