import { EnglishRefusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import type { Entry } from '../../client/config/entry.ts';
import { isToml } from '../../client/config/file.ts';
import { formatFinding } from '../../client/failures/failure.ts';
import { forgetSignIn, oauthFile, oauthStore } from '../connections/oauth-store.ts';
import { withWriteLock, writePrivately } from '../home.ts';
import { isApprovedFolder, saveApprovedFolder } from '../policy/folders.ts';
import { forgetServer } from '../policy/forget-server.ts';
import { replaceFile } from '../replace-file.ts';
import { addKey, removeKey } from './edit-json.ts';
import { findEntrySignedInAt, signInPlaceOf } from './sign-ins.ts';
import {
  entriesToApprove,
  listWrittenServers,
  readAnyEntry,
  type Scope,
  type WrittenServer,
} from './written-servers.ts';

export interface RemoveOptions {
  scope?: Scope;
  file?: string;
}

export type SignInOutcome = { state: 'none' | 'forgotten' | 'unknown URL' } | { state: 'still used'; by: Entry };

export interface Removal {
  server: WrittenServer;
  permissions: number;
  signIn: SignInOutcome;
  /** The entry that now has the name. */
  successor?: WrittenServer;
}

function keyOf({ keys }: WrittenServer): string {
  return String(keys.at(-1));
}

/** A named file has no scopes but `local`, so any other stands for its remaining servers. */
function isInScope(server: WrittenServer, scope: Scope | undefined): boolean {
  return !scope || (server.scope ? server.scope === scope : scope !== 'local');
}

/** `name` is the one that Ringi shows, or the key as the file spells it. */
function choose(servers: WrittenServer[], name: string, scope: Scope | undefined): WrittenServer | undefined {
  const named = servers.filter((server) => isInScope(server, scope) && [server.name, keyOf(server)].includes(name));
  const scopes = [...new Set(named.map((server) => server.scope ?? 'user'))];
  if (scopes.length > 1) {
    const flags = scopes.map((one) => `--scope ${one}`).join(' or ');
    throw new EnglishRefusal(`${name} is in more than one scope. Choose with ${flags}.`, 'conflict');
  }
  const exact = named.find((server) => keyOf(server) === name);
  const spellings = [...new Set(named.map(keyOf))];
  if (exact || spellings.length < 2) return exact ?? named[0];
  throw new EnglishRefusal(`${name} stands for ${spellings.map(quote).join(' and ')}. Name one of them.`, 'conflict');
}

function removeFromFile(name: string, { scope, file: namedFile }: RemoveOptions): Omit<Removal, 'signIn'> {
  const { servers, unreadable } = listWrittenServers(namedFile);
  const server = choose(servers, name, scope);
  if (!server) {
    const known = servers.map((other) => `${other.name}${other.scope ? ` (${other.scope})` : ''}`).join(', ');
    const missing = `No server is named ${name}${scope ? ` in the ${scope} scope` : ''}.`;
    const lines = [`${missing}${known && ` The servers are: ${known}.`}`, ...unreadable.map(formatFinding)];
    throw new EnglishRefusal(lines.join('\n'), 'not_found');
  }
  const { file, keys } = server;
  if (isToml(file.path))
    throw new EnglishRefusal(`ringi remove writes JSON. Delete the server at ${file.locate(keys)} by hand.`);
  // Throws if it is damaged, while the command can still be repeated.
  oauthFile.read();

  const others = servers.filter((other) => other !== server);
  const wasApproved = server.scope === 'project' && isApprovedFolder(file.path, entriesToApprove(servers));
  // Before the entry, so that a failure never leaves permissions that nothing would remove.
  const folder = server.scope === 'local' ? String(keys[1]) : undefined;
  const permissions = forgetServer({ name: server.name, source: file.path, folder });

  const rest = removeKey(file.text, keys);
  // A file with no wrapper and no server could not be told from one that is no config file.
  const needsWrapper = keys.length === 1 && !others.some((other) => other.file === file);
  writePrivately(file.path, () => replaceFile(file.path, needsWrapper ? addKey(rest, ['mcpServers'], {}) : rest));
  if (wasApproved) saveApprovedFolder(file.path, entriesToApprove(others));
  return { server, permissions, successor: others.find((other) => other.name === server.name) };
}

/** Runs once the entry is gone, so that two removals at once don't each leave the tokens to the other. */
async function removeSignIn({ file, keys }: WrittenServer): Promise<SignInOutcome> {
  const entry = readAnyEntry(file, keys);
  if (!entry || entry.transport === 'stdio') return { state: 'none' };
  const place = await signInPlaceOf(entry);
  if (!place) return { state: oauthFile.read().tokens.length ? 'unknown URL' : 'none' };
  const by = await findEntrySignedInAt(place.url, file.path);
  if (by) return (await oauthStore.getTokens(place.url)) ? { state: 'still used', by } : { state: 'none' };
  return { state: (await forgetSignIn(place.url)) ? 'forgotten' : 'none' };
}

/** Removes an entry with its permissions and tokens, and leaves the rest of the file as it was, comments too. */
export async function removeEntry(name: string, options: RemoveOptions): Promise<Removal> {
  const removal = withWriteLock(() => removeFromFile(name, options));
  return { ...removal, signIn: await removeSignIn(removal.server) };
}
