import type { Entry } from '../../client/config/entry.ts';
import { type ConfiguredServer, resolveServers } from '../../client/config/server-list.ts';
import { referencesIn } from '../../client/config/variables.ts';
import type { Finding } from '../../client/failures/failure.ts';
import { oauthStore } from '../connections/oauth-store.ts';
import { isApprovedFolder } from '../policy/folders.ts';
import { isLocal } from '../policy/local-servers.ts';
import { maskTarget } from './mask-target.ts';
import { signInPlaceOf } from './sign-ins.ts';
import {
  entriesToApprove,
  listWrittenServers,
  readAnyEntry,
  type Scope,
  type WrittenServer,
} from './written-servers.ts';

/** What can be told of a server without starting it. */
export interface ServerSummary {
  name: string;
  scope: Scope | null;
  file: string;
  transport: Entry['transport'] | null;
  /** The URL, or the command with its arguments, as written but for secrets. */
  target: string | null;
  /** `overridden` says that an earlier entry has its name. */
  state: 'enabled' | 'disabled' | 'unapproved' | 'overridden' | 'broken';
  disabledBy?: string;
  trusted: boolean;
  keepsDataLocal: boolean;
  signedIn: boolean;
  findings: Finding[];
}

/** Fills in its variables, which shows those that are not set, unless that would take a question. */
async function resolveQuietly(server: WrittenServer): Promise<ConfiguredServer> {
  if (!server.entry || referencesIn(server.entry).some(({ isInput }) => isInput)) return server;
  const [configured = server] = await resolveServers([server]);
  return configured;
}

/** Why it would not be started, where that is plain from the files. */
function obstacleOf(server: WrittenServer, isFirst: boolean, isApproved: boolean): ServerSummary['state'] | undefined {
  if (server.disabledBy) return 'disabled';
  if (!isFirst) return 'overridden';
  return server.entry && !isApproved ? 'unapproved' : undefined;
}

/** Starts nothing, asks nothing and saves nothing. */
export async function summarizeServers(file?: string): Promise<{ servers: ServerSummary[]; unreadable: Finding[] }> {
  const { servers, unreadable } = listWrittenServers(file);
  const folderFile = servers.find(({ scope }) => scope === 'project')?.file;
  const isFolderApproved = !!folderFile && isApprovedFolder(folderFile.path, entriesToApprove(servers));
  const firsts = new Map(servers.toReversed().map((server) => [server.name, server]));

  async function summarize(server: WrittenServer): Promise<ServerSummary> {
    const entry = readAnyEntry(server.file, server.keys);
    const place = await signInPlaceOf(entry);
    const isApproved = server.scope !== 'project' || isFolderApproved;
    const obstacle = obstacleOf(server, firsts.get(server.name) === server, isApproved);
    // Resolving reads the files that an entry names, so it waits for the approval too.
    const { config, findings }: ConfiguredServer = obstacle ? server : await resolveQuietly(server);
    return {
      name: server.name,
      scope: server.scope ?? null,
      file: server.file.path,
      transport: entry?.transport ?? null,
      target: entry ? maskTarget(entry) : null,
      state: obstacle ?? (findings.some(({ severity }) => severity === 'error') ? 'broken' : 'enabled'),
      disabledBy: server.disabledBy,
      trusted: server.entry?.isTrusted ?? false,
      keepsDataLocal: !!config && isLocal(config),
      signedIn: !!place?.usesOAuth && (await oauthStore.getTokens(place.url)) !== undefined,
      findings,
    };
  }
  return { servers: await Promise.all(servers.map(summarize)), unreadable };
}
