import { sha256 } from '../../base/secrets.ts';

export const SERVERS_PATH = '/admin/servers';

/** A server's name may hold any character. */
export function serverAnchor(name: string): string {
  return `Server-${sha256(name).slice(0, 12)}`;
}

export function pathOfServer(name: string): string {
  return `${SERVERS_PATH}#${serverAnchor(name)}`;
}
