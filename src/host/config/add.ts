import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { EnglishRefusal } from '../../base/refusal.ts';
import { serverName } from '../../client/config/entry.ts';
import { readConfigFile } from '../../client/config/file.ts';
import { sectionsOf } from '../../client/config/server-list.ts';
import { isObject, type JsonObject } from '../../client/json.ts';
import { withWriteLock, writePrivately } from '../home.ts';
import { replaceFile } from '../replace-file.ts';
import { addKey } from './edit-json.ts';
import { FOLDER_FILE, ownConfigPath } from './load.ts';
import type { Scope } from './written-servers.ts';

/** Adds an entry and leaves the rest of the file as it was, comments too. Returns the file's path. */
export function addEntry(name: string, entry: JsonObject, { scope, file }: { scope: Scope; file?: string }): string {
  if (!/^[\p{L}\p{N}_.-]+$/u.test(name))
    throw new EnglishRefusal("A server's name may hold only letters, digits, _, . and -.");
  const path = resolve(file ?? (scope === 'project' ? FOLDER_FILE : ownConfigPath()));
  if (/\.toml$/i.test(path)) throw new EnglishRefusal('ringi add writes JSON. Add the server to a TOML file by hand.');

  return withWriteLock(() => {
    const existing = existsSync(path) ? readConfigFile(path) : undefined;
    const sections = existing ? sectionsOf(existing) : [];
    const general = sections.find(({ keys }) => keys[0] !== 'projects')?.keys ?? ['mcpServers'];
    const keys = scope === 'local' && !file ? ['projects', process.cwd(), 'mcpServers'] : general;
    const present = sections.find((section) => section.keys[0] === keys[0])?.servers;
    if (present !== undefined && !isObject(present))
      throw new EnglishRefusal(`${existing?.locate(keys)}: this is not an object.`);
    const namesake = Object.keys(present ?? {}).find((key) => serverName(key) === name);
    if (namesake !== undefined) {
      throw new EnglishRefusal(
        `${existing?.locate([...keys, namesake])}: there is already a server named ${name}. Change it there, or choose another name.`,
        'conflict',
      );
    }

    // In a file with no wrapper, a server named "servers" would become one, and hide the others.
    if (
      existing &&
      !keys.length &&
      sectionsOf({ ...existing, data: { ...existing.data, [name]: entry } })[0]?.keys.length
    )
      throw new EnglishRefusal(`${name} has a meaning of its own in ${path}. Choose another name.`);

    const text = addKey(existing?.text ?? '{}\n', [...keys, name], entry);
    // An existing file keeps its mode. A new one may hold a token, unless it is meant to be committed.
    const mode = existing || scope === 'project' ? undefined : 0o600;
    writePrivately(path, () => replaceFile(path, text, mode));
    return path;
  });
}
