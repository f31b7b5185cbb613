import { isLoopbackHost } from '../../base/http/proxy.ts';
import { EnglishRefusal } from '../../base/refusal.ts';
import type { ServerConfig } from '../../client/config/server.ts';
import { identityOf, isSameServer } from './identity.ts';
import { savedPermissions } from './saved-permissions.ts';

/** What is sent to any other address has left this computer, whatever the user says of the server. */
export function runsOnThisComputer({ transport, target }: ServerConfig): boolean {
  return transport === 'stdio' || isLoopbackHost(new URL(target).hostname);
}

/** The address is checked each time, since one that comes from a secret variable is not in the fingerprint. */
export function isLocal(server: ServerConfig): boolean {
  return runsOnThisComputer(server) && savedPermissions.read().local.some((one) => isSameServer(one, server));
}

/** Saves the user's word that these servers keep data on this computer: for all of them, or for none. */
export function saveAsLocal(servers: ServerConfig[]): void {
  const remote = servers.find((server) => !runsOnThisComputer(server));
  if (remote) {
    throw new EnglishRefusal(
      `${remote.name} can't be local: its address is not on this computer. Allow each flow to it when you are asked, or with --allow-flow.`,
    );
  }
  savedPermissions.update(({ local }) => {
    for (const server of servers) if (!local.some((one) => isSameServer(one, server))) local.push(identityOf(server));
  });
}
