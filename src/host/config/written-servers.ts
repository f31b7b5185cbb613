import { type Entry, readEntry } from '../../client/config/entry.ts';
import { type ConfigFile, type KeyPath, valueAt } from '../../client/config/file.ts';
import type { ListedServer } from '../../client/config/server-list.ts';
import { Failure, type Finding } from '../../client/failures/failure.ts';
import { isObject } from '../../client/json.ts';
import { listConfiguredServers, ownConfigPath } from './load.ts';

export type Scope = 'local' | 'user' | 'project';

/** A server that a file names, whether or not it can be started. */
export interface WrittenServer extends ListedServer {
  file: ConfigFile;
  /** Absent in a file that `--config` names, unless that lists it under this folder. */
  scope: Scope | undefined;
}

function scopeOf(file: ConfigFile, keys: KeyPath, isNamed: boolean): Scope | undefined {
  if (keys.length > 1 && keys[0] === 'projects') return 'local';
  if (file.path === ownConfigPath()) return 'user';
  return isNamed ? undefined : 'project';
}

/** In the order in which they win a name. `unreadable` says why the folder's file lists none. */
export function listWrittenServers(namedFile: string | undefined): { servers: WrittenServer[]; unreadable: Finding[] } {
  const listed = listConfiguredServers(namedFile);
  return {
    servers: listed.flatMap(({ file, ...server }) =>
      file ? { ...server, file, scope: scopeOf(file, server.keys, !!namedFile) } : [],
    ),
    unreadable: listed.flatMap(({ file, findings }) => (file ? [] : findings)),
  };
}

/** What the approval of a folder's file covers. */
export function entriesToApprove(servers: WrittenServer[]): Entry[] {
  return servers.flatMap(({ scope, entry, unusedEntry }) => (scope === 'project' && (entry ?? unusedEntry)) || []);
}

/** As much as can be read of an entry that may be off or broken: all of it, or only its command or URL. */
export function readAnyEntry(file: ConfigFile, keys: KeyPath): Entry | undefined {
  const written = valueAt(file.data, keys);
  if (!isObject(written)) return undefined;
  const { command, args, url, httpUrl } = written;
  for (const part of [written, { url, httpUrl }, { command, args }, { command }]) {
    try {
      return readEntry(file, keys, part, false);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
    }
  }
  return undefined;
}
