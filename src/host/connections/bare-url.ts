import { readEntry } from '../../client/config/entry.ts';
import { resolveServer } from '../../client/config/server.ts';
import type { ConfiguredServer } from '../../client/config/server-list.ts';
import type { JsonObject } from '../../client/json.ts';

/** A server's name never holds `:` or `/`. */
export function isUrl(target = ''): boolean {
  return /^[^/]*:\/\//.test(target);
}

/** A server that no file names. Tokens are kept by URL, so it shares a sign-in with any entry for that URL. */
export async function serverAt(
  url: string,
  headers: JsonObject | undefined,
  defaultTimeoutMs?: number,
): Promise<Required<ConfiguredServer>> {
  const file = { path: 'the command line', text: '', data: {}, locate: () => 'The command line' };
  const entry = readEntry(file, [URL.parse(url)?.hostname ?? 'server'], { url, headers }, false);
  const config = await resolveServer(entry, { defaultTimeoutMs });
  return { name: entry.name, config: { ...config, isBareUrl: true }, findings: [] };
}
