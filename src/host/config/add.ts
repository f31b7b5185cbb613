import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { EnglishRefusal } from '../../base/refusal.ts';
import { serverName } from '../../client/config/entry.ts';
import { type ConfigFile, isToml, type KeyPath, readConfigFile, valueAt } from '../../client/config/file.ts';
import { sectionsOf } from '../../client/config/server-list.ts';
import { isObject, type JsonObject } from '../../client/json.ts';
import { withWriteLock, writePrivately } from '../home.ts';
import { replaceFile } from '../replace-file.ts';
import { addKey } from './edit-json.ts';
import { FOLDER_FILE, ownConfigPath } from './load.ts';
import type { Scope } from './written-servers.ts';

/** Refuses where the entry would replace something, or hide it. */
function requireRoom(file: ConfigFile, section: KeyPath, name: string, entry: JsonObject): void {
  for (let depth = 1; depth <= section.length; depth++) {
    const keys = section.slice(0, depth);
    const parent = valueAt(file.data, keys);
    if (parent !== undefined && !isObject(parent))
      throw new EnglishRefusal(`${file.locate(keys)}: this is not an object.`);
  }
  const namesake = Object.keys(valueAt(file.data, section) ?? {}).find((key) => serverName(key) === name);
  if (namesake !== undefined) {
    throw new EnglishRefusal(
      `${file.locate([...section, namesake])}: there is already a server named ${name}. Remove it first, or choose another name.`,
      'conflict',
    );
  }
  // In a file with no wrapper, a server named "servers" would become one.
  const becomesWrapper = !section.length && sectionsOf({ ...file, data: { [name]: entry } })[0]?.keys.length;
  if (becomesWrapper)
    throw new EnglishRefusal(`${name} has a meaning of its own in ${file.path}. Choose another name.`);
}

/** Adds an entry and leaves the rest of the file as it was, comments too. Returns the file's path. */
export function addEntry(name: string, entry: JsonObject, { scope, file }: { scope: Scope; file?: string }): string {
  if (!/^[\p{L}\p{N}_.-]+$/u.test(name))
    throw new EnglishRefusal("A server's name may hold only letters, digits, _, . and -.");
  const path = resolve(file ?? (scope === 'project' ? FOLDER_FILE : ownConfigPath()));
  if (isToml(path)) throw new EnglishRefusal('ringi add writes JSON. Add the server to a TOML file by hand.');

  return withWriteLock(() => {
    const existing = existsSync(path) ? readConfigFile(path) : undefined;
    const general = existing && sectionsOf(existing).find(({ keys }) => keys[0] !== 'projects')?.keys;
    const section =
      scope === 'local' && !file ? ['projects', process.cwd(), 'mcpServers'] : (general ?? ['mcpServers']);
    if (existing) requireRoom(existing, section, name, entry);
    const text = addKey(existing?.text ?? '', [...section, name], entry);
    // An existing file keeps its mode. A new one may hold a token, unless it is meant to be committed.
    const mode = existing || scope === 'project' ? undefined : 0o600;
    writePrivately(path, () => replaceFile(path, text, mode));
    return path;
  });
}
