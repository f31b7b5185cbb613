import { Option } from 'commander';
import { EnglishRefusal } from '../../base/refusal.ts';
import type { JsonObject } from '../../client/json.ts';
import type { ServersOptions } from '../../host/connections/servers.ts';
import { repeatable } from '../options.ts';

export interface HeaderFlags {
  header?: string[];
}

export function splitEach(items: string[] | undefined, separator: string, shape: string): JsonObject | undefined {
  const split = (item: string): [string, string] => {
    const at = item.indexOf(separator);
    if (at < 1) throw new EnglishRefusal(`Write each ${shape}, and put the server's name before these flags.`);
    return [item.slice(0, at).trim(), separator === ':' ? item.slice(at + 1).trim() : item.slice(at + 1)];
  };
  return items && Object.fromEntries(items.map(split));
}

export function splitHeaders(headers: string[] | undefined): JsonObject | undefined {
  return splitEach(headers, ':', '--header as "Name: value"');
}

export function scopeOption(description: string): Option {
  return new Option('-s, --scope <scope>', description).choices(['local', 'user', 'project']);
}

export function headerOption(): Option {
  return new Option('-H, --header <header>', 'a header for the URL, as "Name: value"; repeatable').argParser(
    repeatable,
  );
}

/** The server that a URL or a name stands for. With neither, all of them. */
export async function selectServer(
  target: string | undefined,
  { header }: HeaderFlags,
): Promise<Pick<ServersOptions, 'only' | 'url' | 'headers'>> {
  const { isUrl } = await import('../../host/connections/bare-url.ts');
  if (isUrl(target)) return { url: target, headers: splitHeaders(header) };
  if (header) throw new EnglishRefusal('--header is for a URL. A configured server uses the headers in its entry.');
  if (target === '') throw new EnglishRefusal("The server's name is empty.");
  return { only: target };
}
