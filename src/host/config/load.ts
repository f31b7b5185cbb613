import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { Failure, type Finding, findingOf, warning } from '../failure.ts';
import { inHome } from '../home.ts';
import { isObject } from '../json.ts';
import { requireApprovedFolder } from '../policy/folders.ts';
import type { User } from '../user.ts';
import { type Entry, isDisabled, readEntry, serverName } from './entry.ts';
import { type ConfigFile, type KeyPath, readConfigFile } from './file.ts';
import { type ResolveOptions, resolveServer, type ServerConfig } from './server.ts';
import { EDITOR_FOLDERS } from './variables.ts';

export const FOLDER_FILE = '.mcp.json';

export function ownConfigPath(): string {
  return inHome('config.json');
}

/** A server by name: ready to connect to, or with the error that keeps it from that among its findings. */
export interface Configured {
  name: string;
  config?: ServerConfig;
  findings: Finding[];
}

type Listed = { name: string; entry?: Entry; findings: Finding[] };

/** Where each host keeps its servers. Those for this folder come first, and win. */
export function sectionsOf({ data }: ConfigFile): { keys: KeyPath; servers: unknown }[] {
  const sections = [
    ['projects', process.cwd(), 'mcpServers'],
    ['mcpServers'],
    ['servers'],
    ['mcp_servers'],
    ['mcp', 'servers'],
  ];
  return sections
    .map((keys) => ({
      keys,
      servers: keys.reduce<unknown>((value, key) => (isObject(value) ? value[key] : undefined), data),
    }))
    .filter(({ servers }) => servers !== undefined);
}

function listServers(file: ConfigFile, maySetTrust: boolean): Listed[] {
  const sections = sectionsOf(file);
  if (!sections.length && file.path !== ownConfigPath()) {
    const fix = 'Put them under "mcpServers", "servers" or, in TOML, [mcp_servers.NAME].';
    throw new Failure('config', `${file.locate([])}: the file lists no servers.`, fix);
  }
  return sections.flatMap(({ keys, servers }) => {
    if (!isObject(servers)) {
      throw new Failure(
        'config',
        `${file.locate(keys)}: ${keys.at(-1)} is not an object.`,
        'Write it as { "NAME": { … } }.',
      );
    }
    return Object.entries(servers)
      .filter(([key, written]) => key !== '//' && !isDisabled(written))
      .map(([key, written]): Listed => {
        try {
          const entry = readEntry(file, [...keys, key], written, maySetTrust);
          return { name: entry.name, entry, findings: entry.warnings };
        } catch (error) {
          return { name: serverName(key), findings: [findingOf(error)] };
        }
      });
  });
}

async function listFolderServers(path: string, user: User | undefined): Promise<Listed[]> {
  let listed: Listed[] = [];
  try {
    listed = listServers(readConfigFile(path), false);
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

async function listAll({ file, only, user }: LoadOptions): Promise<Listed[]> {
  if (file) {
    const path = resolve(file);
    // Naming a project's file starts its servers, but doesn't make it the user's own word.
    const isFolderFile = basename(path) === FOLDER_FILE || EDITOR_FOLDERS.includes(basename(dirname(path)));
    return listServers(readConfigFile(path), !isFolderFile);
  }
  const own = existsSync(ownConfigPath()) ? listServers(readConfigFile(ownConfigPath()), true) : [];
  if (!existsSync(FOLDER_FILE) || own.some(({ name }) => name === only)) return own;
  return [...own, ...(await listFolderServers(resolve(FOLDER_FILE), user))];
}

export interface LoadOptions extends ResolveOptions {
  /** In place of the user's own file and the folder's. */
  file?: string;
  /** The name of the one server that is needed. */
  only?: string;
}

export async function loadServers(options: LoadOptions): Promise<Configured[]> {
  const listed = await listAll(options);
  const wanted = listed.filter(({ name }) => !options.only || name === options.only || name === FOLDER_FILE);
  if (options.only && !wanted.length) {
    const known = listed.length
      ? `The servers are: ${listed.map(({ name }) => name).join(', ')}.`
      : 'Add one with ringi add.';
    throw new Failure('config', `No server is named ${options.only}.`, known);
  }

  const servers = new Map<string, Configured>();
  const inputsByFile = new Map<ConfigFile, Map<string, string>>();
  for (const { name, entry, findings } of wanted) {
    // The first keeps the name, so that a folder can't stand in for a server of the user's.
    const first = servers.get(name);
    if (first && entry) {
      const message = `${entry.file.locate(entry.keys)}: this entry is not used, since an earlier one has its name.`;
      first.findings.push(warning('config', message, 'Rename one of them.'));
    }
    if (first) continue;
    const server: Configured = { name, findings: [...findings] };
    servers.set(name, server);
    if (!entry) continue;
    const typed = inputsByFile.get(entry.file) ?? new Map();
    inputsByFile.set(entry.file, typed);
    await resolveServer(entry, options, typed).then(
      (config) => Object.assign(server, { config }),
      (error) => server.findings.push(findingOf(error)),
    );
  }
  return [...servers.values()];
}
