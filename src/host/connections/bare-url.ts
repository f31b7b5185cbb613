import { readEntry } from '../../client/config/entry.ts';
import { resolveServer } from '../../client/config/server.ts';
import type { ConfiguredServer } from '../../client/config/server-list.ts';
import type { Finding } from '../../client/failures/failure.ts';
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
): Promise<ConfiguredServer> {
  const file = { path: 'the command line', text: '', data: {}, locate: () => 'The command line' };
  const entry = readEntry(file, [URL.parse(url)?.hostname ?? 'server'], { url, headers }, false);
  return { name: entry.name, config: await resolveServer(entry, { defaultTimeoutMs }), findings: [] };
}

/** The usual fixes refer to an entry and its name, and a bare URL has neither. */
export function withUrlFix(finding: Finding): Finding {
  if (finding.layer !== 'auth' || !finding.fix) return finding;
  // Where the sign-in itself has failed, another would too.
  const signIn = /ringi log(in|out)|the entry's headers/.test(finding.fix) ? ' For OAuth, run ringi login URL.' : '';
  return { ...finding, fix: `Give a token with -H "Authorization: Bearer TOKEN".${signIn}` };
}
