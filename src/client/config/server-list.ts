import { Failure, type Finding, findingOf, warning } from '../failures/failure.ts';
import { isObject } from '../json.ts';
import { type Entry, isDisabled, readEntry, serverName } from './entry.ts';
import type { ConfigFile, KeyPath } from './file.ts';
import { type ResolveOptions, resolveServer, type ServerConfig } from './server.ts';

/** A server that a file names. If its entry can't be read, `entry` is absent and a finding says why. */
export interface ListedServer {
  name: string;
  entry?: Entry;
  findings: Finding[];
}

/** A server that is ready to connect to. If it is not, `config` is absent and a finding says why. */
export interface ConfiguredServer {
  name: string;
  config?: ServerConfig;
  findings: Finding[];
}

/** The keys under which different apps list their servers. Those for the current folder come first, and so win. */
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

/** `maySetTrust` says whether `"trusted"` counts in this file. */
export function listServers(file: ConfigFile, { maySetTrust }: { maySetTrust: boolean }): ListedServer[] {
  const sections = sectionsOf(file);
  if (!sections.length) {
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
      .map(([key, written]): ListedServer => {
        try {
          const entry = readEntry(file, [...keys, key], written, maySetTrust);
          return { name: entry.name, entry, findings: entry.warnings };
        } catch (error) {
          return { name: serverName(key), findings: [findingOf(error)] };
        }
      });
  });
}

/** Fills in each entry's variables. One that fails leaves the others usable. */
export async function resolveServers(
  listed: ListedServer[],
  options: ResolveOptions = {},
): Promise<ConfiguredServer[]> {
  const servers = new Map<string, ConfiguredServer>();
  const inputsByFile = new Map<ConfigFile, Map<string, string>>();
  for (const { name, entry, findings } of listed) {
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
