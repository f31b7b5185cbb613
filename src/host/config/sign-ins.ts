import { resolve } from 'node:path';
import type { Entry } from '../../client/config/entry.ts';
import { type ConfigFile, type KeyPath, readConfigFile, valueAt } from '../../client/config/file.ts';
import { resolveServer } from '../../client/config/server.ts';
import { sectionsOf } from '../../client/config/server-list.ts';
import { Failure } from '../../client/failures/failure.ts';
import { isObject } from '../../client/json.ts';
import { usesOAuth } from '../../client/oauth/oauth-session.ts';
import { savedPermissions } from '../policy/saved-permissions.ts';
import { FOLDER_FILE, ownConfigPath } from './load.ts';
import { readAnyEntry } from './written-servers.ts';

export interface SignInPlace {
  /** What the tokens are saved under. */
  url: string;
  usesOAuth: boolean;
}

/** Only the URL is filled in, so a variable that is unset elsewhere in the entry doesn't matter. */
export async function signInPlaceOf(entry: Entry | undefined): Promise<SignInPlace | undefined> {
  if (!entry || entry.transport === 'stdio') return undefined;
  const unused = { args: [], cwd: undefined, env: {}, envFile: undefined, headers: {}, oauth: undefined };
  try {
    const config = await resolveServer({ ...entry, ...unused }, {});
    // An empty header is not sent, and one that is only an optional variable may be empty.
    const sent = Object.entries(entry.headers).filter(([, value]) => value && !/^\$\{\w+:-\}$/.test(value));
    const headers = Object.fromEntries(sent);
    return { url: config.target, usesOAuth: usesOAuth({ ...config, headers, oauth: entry.oauth }) };
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

function keysOf(value: unknown): string[] {
  return isObject(value) ? Object.keys(value) : [];
}

/** Those of other folders too. */
function everyEntryIn(path: string): Entry[] {
  let file: ConfigFile;
  try {
    file = readConfigFile(path);
  } catch (error) {
    if (error instanceof Failure) return [];
    throw error;
  }
  const ofFolders = keysOf(file.data.projects).map((folder): KeyPath => ['projects', folder, 'mcpServers']);
  return [...sectionsOf(file).map(({ keys }) => keys), ...ofFolders].flatMap((section) =>
    keysOf(valueAt(file.data, section)).flatMap((key) => readAnyEntry(file, [...section, key]) ?? []),
  );
}

/** Looks in every file that Ringi knows: this one, the user's, the folder's, and those of approved folders. */
export async function findEntrySignedInAt(url: string, path: string): Promise<Entry | undefined> {
  const approved = savedPermissions.read().folders.map(({ file }) => file);
  for (const known of new Set([path, ownConfigPath(), resolve(FOLDER_FILE), ...approved])) {
    for (const entry of everyEntryIn(known)) {
      const place = await signInPlaceOf(entry);
      if (place?.usesOAuth && place.url === url) return entry;
    }
  }
  return undefined;
}
