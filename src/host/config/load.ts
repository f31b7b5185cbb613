import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { EnglishRefusal } from '../../base/refusal.ts';
import { type ConfigFile, readConfigFile } from '../../client/config/file.ts';
import type { ServerConfig } from '../../client/config/server.ts';
import {
  type ConfiguredServer,
  type ListedServer,
  listServers,
  resolveServers,
  sectionsOf,
  withNamesakesSwitchedOff,
} from '../../client/config/server-list.ts';
import { EDITOR_FOLDERS } from '../../client/config/variables.ts';
import { Failure, type Finding, findingOf, formatFinding, warning } from '../../client/failures/failure.ts';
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
function listServersIn(file: ConfigFile, maySetTrust: boolean): ListedServer[] {
  if (file.path === ownConfigPath() && !sectionsOf(file).length) return [];
  return listServers(file, { maySetTrust });
}

function listNamedFile(path: string): ListedServer[] {
  // Naming a project's file starts its servers, but someone else may have written it, so it can't set trust.
  const isInProject = [...EDITOR_FOLDERS, '.gemini'].includes(basename(dirname(path)));
  return listServersIn(readConfigFile(path), basename(path) !== FOLDER_FILE && !isInProject);
}

function listFolderServers(own: ConfigFile | undefined): ListedServer[] {
  if (!existsSync(FOLDER_FILE)) return [];
  try {
    return listServers(readConfigFile(resolve(FOLDER_FILE)), { maySetTrust: false, restrictedBy: own });
  } catch (error) {
    return [{ name: FOLDER_FILE, keys: [], findings: [findingOf(error)] }];
  }
}

/** The servers that come with no question, and those of the folder's file. */
function listByFile(file: string | undefined): { own: ListedServer[]; folder: ListedServer[] } {
  if (file) return { own: listNamedFile(resolve(file)), folder: [] };
  const ownFile = existsSync(ownConfigPath()) ? readConfigFile(ownConfigPath()) : undefined;
  const own = ownFile ? listServersIn(ownFile, true) : [];
  return { own, folder: withNamesakesSwitchedOff([...own, ...listFolderServers(ownFile)]).slice(own.length) };
}

/** Every server that is configured, also those that are off. It asks nothing, so the folder's may not be approved. */
export function listConfiguredServers(file?: string): ListedServer[] {
  const { own, folder } = listByFile(file);
  return [...own, ...folder];
}

/** For when no server is on: the setting that switches each one off. */
export function listSwitchedOff(file?: string): { name: string; findings: Finding[] }[] {
  return listConfiguredServers(file).flatMap(({ name, disabledBy }) =>
    disabledBy ? { name, findings: [warning('config', ...notStarted(disabledBy))] } : [],
  );
}

function notStarted(disabledBy: string): [message: string, fix: string] {
  return [`Not started: ${disabledBy}`, 'To use it, change that setting.'];
}

async function onceApproved(listed: ListedServer[], user: User | undefined): Promise<ListedServer[]> {
  if (!listed.some(({ entry }) => entry)) return listed;
  try {
    // Switching one server off or on again elsewhere does not change the file, and so keeps its approval.
    const entries = listed.flatMap(({ entry, unusedEntry }) => entry ?? unusedEntry ?? []);
    await requireApprovedFolder(resolve(FOLDER_FILE), entries, user);
    return listed;
  } catch (error) {
    const findings = [findingOf(error)];
    return listed.map((server) => (server.disabledBy ? server : { ...server, entry: undefined, findings }));
  }
}

async function listAll({ file, only, user }: LoadOptions): Promise<ListedServer[]> {
  const { own, folder } = listByFile(file);
  return own.some(({ name }) => name === only) ? own : [...own, ...(await onceApproved(folder, user))];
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
  const disabledBy = options.only && wanted[0]?.disabledBy;
  if (disabledBy) throw new Failure('config', ...notStarted(disabledBy));
  return resolveServers(wanted, {
    provideInput: options.user?.provideInput,
    defaultTimeoutMs: options.defaultTimeoutMs,
  });
}

/** For a command that needs one server's entry, and does not start it. */
export async function loadServer(name: string, options: Pick<LoadOptions, 'file' | 'user'>): Promise<ServerConfig> {
  const [server] = await loadServers({ ...options, only: name });
  if (server?.config) return server.config;
  throw new EnglishRefusal((server?.findings ?? []).map(formatFinding).join('\n'));
}
