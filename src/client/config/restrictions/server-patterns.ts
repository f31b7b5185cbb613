// The items of Claude Code's `allowedMcpServers` and `deniedMcpServers`.
import { z } from 'zod';
import { matchesGlob } from '../../../base/glob.ts';
import type { Entry } from '../entry.ts';
import { names } from '../entry-schema.ts';
import { fillWithoutAsking } from '../variables.ts';

export const SERVER_PATTERNS = z.array(
  z
    .strictObject(
      { serverName: z.string(), serverUrl: z.string(), serverCommand: names },
      'expected "serverName", "serverUrl" or "serverCommand"',
    )
    .partial()
    .refine((item) => Object.keys(item).length === 1, 'expected one of "serverName", "serverUrl" and "serverCommand"'),
);

type ServerPattern = z.output<typeof SERVER_PATTERNS>[number];

/** The origin and the path are matched apart, or `https://*.example.com` would cover `https://other/.example.com`. */
function matchesUrl(pattern: string, address: string): boolean {
  const url = URL.parse(address);
  if (!url) return false;
  const [, origin = '', path] = /^((?:[^/]*:\/\/)?[^/]*)(.*)$/s.exec(pattern) ?? [];
  const host = `${url.protocol}//${url.hostname.replace(/\.$/, '')}`;
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  const origins = [`${host}:${port}`, ...(url.port ? [] : [host])];
  const wanted = origin.toLowerCase().replace(/\.(?=:|$)/, '');
  const matchesPath = !path || [url.pathname, url.pathname + url.search].some((text) => matchesGlob(path, text));
  return origins.some((text) => matchesGlob(wanted, text)) && matchesPath;
}

function matches({ serverName, serverUrl, serverCommand }: ServerPattern, entry: Entry): boolean {
  if (serverName !== undefined) return serverName === entry.keys.at(-1);
  const fill = (text: string): string => fillWithoutAsking(entry, text);
  if (entry.transport !== 'stdio') return serverUrl !== undefined && matchesUrl(fill(serverUrl), fill(entry.target));
  return JSON.stringify(serverCommand?.map(fill)) === JSON.stringify([entry.target, ...entry.args].map(fill));
}

export function isDeniedBy(patterns: ServerPattern[], entry: Entry): boolean {
  return patterns.some((pattern) => matches(pattern, entry));
}

/** Anyone can choose a name, so it counts only if the list has no command or URL for this kind of server. */
export function isAllowedBy(patterns: ServerPattern[], entry: Entry): boolean {
  const exact = patterns.filter((pattern) => (entry.transport === 'stdio' ? 'serverCommand' : 'serverUrl') in pattern);
  return (exact.length ? exact : patterns).some((pattern) => matches(pattern, entry));
}
