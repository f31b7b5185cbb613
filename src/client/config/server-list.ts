import { basename } from 'node:path';
import { quote } from '../../base/text.ts';
import { errorFinding, Failure, type Finding, findingOf, warning } from '../failures/failure.ts';
import { isObject } from '../json.ts';
import { disablingKeyOf, type Entry, looksLikeEntry, readEntry, serverName } from './entry.ts';
import { type ConfigFile, type KeyPath, valueAt } from './file.ts';
import { settingsFilesFor } from './restrictions/places.ts';
import { type Restriction, readRestrictions } from './restrictions/settings.ts';
import { isIgnoredKey } from './restrictions/unknown-keys.ts';
import { type ResolveOptions, resolveServer, type ServerConfig } from './server.ts';

/** A server that a file names. If it is not to be started, `entry` is absent, and a finding or `disabledBy` says why. */
export interface ListedServer {
  name: string;
  /** Absent only where a whole file that can't be read stands in the list. */
  file?: ConfigFile;
  keys: KeyPath;
  entry?: Entry;
  findings: Finding[];
  /** A sentence that names the setting which switches it off, and its line. */
  disabledBy?: string;
  /** The entry, if a restriction keeps it from starting. A folder's approval covers it all the same. */
  unusedEntry?: Entry;
}

/** A server that is ready to connect to. If it is not, `config` is absent and a finding says why. */
export interface ConfiguredServer {
  name: string;
  config?: ServerConfig;
  findings: Finding[];
}

/** At the top of a file with no wrapper. A server may still be named `dev` or `source`. */
function isNote(key: string, value: unknown): boolean {
  return key === '//' || (isIgnoredKey(key) && !looksLikeEntry(value));
}

/** A .mcp.json may be just its servers, as those of Claude Code's plugins are. */
function hasNoWrapper({ path, data }: ConfigFile): boolean {
  const values = Object.keys(data).flatMap((key) => (isNote(key, data[key]) ? [] : [data[key]]));
  // The user's own file gets a wrapper with the next `ringi add`, and its servers would then vanish.
  return basename(path) !== 'config.json' && values.every(isObject) && values.some(looksLikeEntry);
}

/** The keys under which different apps list their servers. Those for the current folder come first, and so win. */
export function sectionsOf(file: ConfigFile): { keys: KeyPath; servers: unknown }[] {
  const sections = [
    ['projects', process.cwd(), 'mcpServers'],
    ['mcpServers'],
    ['servers'],
    ['mcp_servers'],
    ['mcp', 'servers'],
  ]
    .map((keys) => ({ keys, servers: valueAt(file.data, keys) }))
    .filter(({ servers }) => servers !== undefined);
  return !sections.length && hasNoWrapper(file) ? [{ keys: [], servers: file.data }] : sections;
}

function switchedOffBy(file: ConfigFile, section: KeyPath, keys: KeyPath): string {
  return `${file.locate([...section, ...keys])}: ${quote(keys.join('.'))} switches it off.`;
}

function restrict(entry: Entry, restrictions: Restriction[]): Partial<ListedServer> {
  const verdicts = restrictions.map((restriction) => ({ ...restriction, ...restriction.judge(entry) }));
  const off = verdicts.find(({ isOff }) => isOff);
  if (off) return { disabledBy: switchedOffBy(off.file, off.section, off.keys), unusedEntry: entry };
  for (const { file, section, unsupported } of [{ ...entry, section: entry.keys }, ...verdicts]) {
    if (!unsupported) continue;
    const { keys, cause, fix } = unsupported;
    const message = `${file.locate([...section, ...keys])}: ${cause}, so the server is not started.`;
    return { findings: [errorFinding('config', message, fix)], unusedEntry: entry };
  }
  const toolLimits = [...entry.toolLimits, ...verdicts.flatMap(({ toolLimit }) => toolLimit ?? [])];
  return { entry: { ...entry, toolLimits }, findings: entry.warnings };
}

/** The first entry with a name wins even when it is off, or switching a server off would start another in its place. */
export function withNamesakesSwitchedOff(listed: ListedServer[]): ListedServer[] {
  const firsts = new Map(listed.toReversed().map((server) => [server.name, server]));
  return listed.map((server) => {
    const disabledBy = server.disabledBy ?? firsts.get(server.name)?.disabledBy;
    if (!disabledBy) return server;
    return {
      ...server,
      entry: undefined,
      findings: [],
      disabledBy,
      unusedEntry: server.unusedEntry ?? server.entry,
    };
  });
}

export interface ListOptions {
  /** Whether `"trusted"` counts in this file. */
  maySetTrust: boolean;
  /** Another file whose settings restrict this file's servers too. */
  restrictedBy?: ConfigFile;
}

/** Every server that the file names, also those that are off. */
export function listServers(file: ConfigFile, { maySetTrust, restrictedBy }: ListOptions): ListedServer[] {
  const sections = sectionsOf(file);
  if (!sections.length) {
    const fix = 'Put them under "mcpServers", "servers" or, in TOML, [mcp_servers.NAME].';
    throw new Failure('config', `${file.locate([])}: the file lists no servers.`, fix);
  }
  const restrictions = [file, ...settingsFilesFor(file), restrictedBy ?? []].flat().flatMap(readRestrictions);
  function listServer(keys: KeyPath, written: unknown): ListedServer {
    const server = { name: serverName(String(keys.at(-1))), file, keys, findings: [] };
    const disablingKey = disablingKeyOf(written);
    if (disablingKey) return { ...server, disabledBy: switchedOffBy(file, keys, [disablingKey]) };
    try {
      return { ...server, ...restrict(readEntry(file, keys, written, maySetTrust), restrictions) };
    } catch (error) {
      return { ...server, findings: [findingOf(error)] };
    }
  }
  const listed = sections.flatMap(({ keys, servers }) => {
    if (!isObject(servers)) {
      throw new Failure(
        'config',
        `${file.locate(keys)}: ${keys.at(-1)} is not an object.`,
        'Write it as { "NAME": { … } }.',
      );
    }
    const isComment = (key: string): boolean => (keys.length ? key === '//' : isNote(key, servers[key]));
    return Object.keys(servers).flatMap((key) => (isComment(key) ? [] : listServer([...keys, key], servers[key])));
  });
  return withNamesakesSwitchedOff(listed);
}

/** Fills in the variables of each server that is on. One that fails leaves the others usable. */
export async function resolveServers(
  listed: ListedServer[],
  options: ResolveOptions = {},
): Promise<ConfiguredServer[]> {
  const servers = new Map<string, ConfiguredServer>();
  const inputsByFile = new Map<ConfigFile, Map<string, string>>();
  for (const { name, entry, findings, disabledBy } of listed) {
    if (disabledBy) continue;
    // The first entry with a name wins, so that a later file can't replace an earlier file's server.
    const first = servers.get(name);
    if (first && entry) {
      const message = `${entry.file.locate(entry.keys)}: this entry is not used, since an earlier one has its name.`;
      first.findings.push(warning('config', message, 'Rename one of them.'));
    }
    if (first) continue;
    const server: ConfiguredServer = { name, findings: [...findings] };
    servers.set(name, server);
    if (!entry) continue;
    const inputs = inputsByFile.get(entry.file) ?? new Map();
    inputsByFile.set(entry.file, inputs);
    try {
      server.config = await resolveServer(entry, options, inputs);
    } catch (error) {
      server.findings.push(findingOf(error));
    }
  }
  return [...servers.values()];
}
