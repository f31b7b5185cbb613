import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { readConfigFile } from '../../client/config/file.ts';
import {
  type ConfiguredServer,
  type ListedServer,
  listServers,
  resolveServers,
  sectionsOf,
} from '../../client/config/server-list.ts';
import { EDITOR_FOLDERS } from '../../client/config/variables.ts';
import { Failure, findingOf } from '../../client/failures/failure.ts';
import { inHome } from '../home.ts';
import { requireApprovedFolder } from '../policy/folders.ts';
import type { User } from '../user.ts';

export const FOLDER_FILE = '.mcp.json';

export function ownConfigPath(): string {
  return inHome('config.json');
}

export interface LoadOptions {
  /** In place of the user's own file and the folder's. */
  file?: string;
  /** The name of the one server that is needed. */
  only?: string;
  user?: User;
  /** In place of the default timeouts, where an entry sets none. */
  defaultTimeoutMs?: number;
}

/** The user's own file may hold only a model, so it need not list any servers. */
function listServersIn(path: string, maySetTrust: boolean): ListedServer[] {
  const file = readConfigFile(path);
  if (path === ownConfigPath() && !sectionsOf(file).length) return [];
  return listServers(file, { maySetTrust });
}

async function listFolderServers(path: string, user: User | undefined): Promise<ListedServer[]> {
  let listed: ListedServer[] = [];
  try {
    listed = listServersIn(path, false);
    await requireApprovedFolder(
      path,
      listed.flatMap(({ entry }) => entry ?? []),
      user,
    );
    return listed;
  } catch (error) {
    const findings = [findingOf(error)];
    return listed.length ? listed.map(({ name }) => ({ name, findings })) : [{ name: FOLDER_FILE, findings }];
  }
}

async function listAll({ file, only, user }: LoadOptions): Promise<ListedServer[]> {
  if (file) {
    const path = resolve(file);
    // Naming a project's file starts its servers, but someone else may have written it, so it can't set trust.
    const isFolderFile = basename(path) === FOLDER_FILE || EDITOR_FOLDERS.includes(basename(dirname(path)));
    return listServersIn(path, !isFolderFile);
  }
  const own = existsSync(ownConfigPath()) ? listServersIn(ownConfigPath(), true) : [];
  if (!existsSync(FOLDER_FILE) || own.some(({ name }) => name === only)) return own;
  return [...own, ...(await listFolderServers(resolve(FOLDER_FILE), user))];
}

export async function loadServers(options: LoadOptions): Promise<ConfiguredServer[]> {
  const listed = await listAll(options);
  const wanted = listed.filter(({ name }) => !options.only || name === options.only || name === FOLDER_FILE);
  if (options.only && !wanted.length) {
    const known = listed.length
      ? `The servers are: ${listed.map(({ name }) => name).join(', ')}.`
      : 'Add one with ringi add.';
    throw new Failure('config', `No server is named ${options.only}.`, known);
  }
  return resolveServers(wanted, {
    provideInput: options.user?.provideInput,
    defaultTimeoutMs: options.defaultTimeoutMs,
  });
}
