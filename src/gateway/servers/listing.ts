// Finds out what a server offers: on a person's own connection, or in a survey, on one that is closed again.

import { reportUnexpected } from '../../base/log.ts';
import { waitAtMost } from '../../base/waiting.ts';
import { Failure } from '../../client/failures/failure.ts';
import { identityFinding } from '../../client/identity.ts';
import type { Gateway, Upstream } from '../gateway.ts';
import type { Definitions } from '../pins/definitions.ts';
import { compareWithPins } from '../pins/pinning.ts';
import { noteFailure } from './health.ts';
import { readListing } from './offered-tools.ts';
import type { Link, Listing } from './pool.ts';

/** In place of a person's id, for the connection of a survey. */
const SURVEYOR = '';
/** How long a list of tools waits for one server. One that has never answered has nothing to be listed by. */
const WAIT_MS = { pinned: 2000, unpinned: 5000 };
/** A survey of a local server starts a process. */
const SURVEY_EVERY_MS = { healthy: 60_000, failing: 2000 };

function noteIdentity(server: Upstream, { connection }: Link): void {
  const { client } = connection.session;
  const named = server.entry.credentials.mask(client?.getServerVersion());
  server.identity = identityFinding(named, client?.getNegotiatedProtocolVersion());
}

async function fetchListing(gateway: Gateway, server: Upstream, link: Link, maxAgeMs: number): Promise<Listing> {
  const { connection, listing: earlier } = link;
  const client = connection.session.client;
  const listed = await connection.list('tools', undefined, link.isSuspect ? 0 : maxAgeMs);
  if (earlier?.listed === listed) return earlier;
  const listing = readListing(gateway, server, link, listed);
  if (connection.session.client !== client) {
    server.fresh = listing;
    noteIdentity(server, link);
  }
  link.listing = listing;
  link.isSuspect = false;
  server.failures.listing = undefined;
  await compareWithPins(gateway, server, listing);
  return listing;
}

/**
 * Runs `work` on the person's connection, once the server has listed its tools there within `maxAgeMs`. A `Failure`
 * from before that means that nothing was sent.
 */
export async function withListing<Result>(
  gateway: Gateway,
  server: Upstream,
  { personId, maxAgeMs }: { personId: string; maxAgeMs: number },
  work: (link: Link, listing: Listing) => Promise<Result>,
): Promise<Result> {
  const attempt = (): Promise<{ result: Result } | undefined> =>
    gateway.pool.use(server.entry, personId, async (link) => {
      link.fetching ??= fetchListing(gateway, server, link, maxAgeMs).finally(() => {
        link.fetching = undefined;
      });
      const listing = await link.fetching.catch((error) => {
        if (!(error instanceof Failure)) throw error;
        // Servers refuse the session that they had before a restart in all sorts of ways, so a new one is tried.
        gateway.pool.retire(link);
        if (link.listing) return undefined;
        noteFailure(gateway, server, 'listing', error.finding);
        throw error;
      });
      return listing && { result: await work(link, listing) };
    });
  for (;;) {
    const done = await attempt();
    if (done) return done.result;
  }
}

/** What goes wrong is noted on the server. */
async function list(gateway: Gateway, server: Upstream, personId: string): Promise<void> {
  try {
    await withListing(gateway, server, { personId, maxAgeMs: 0 }, async (link) => {
      if (personId === SURVEYOR) gateway.pool.retire(link);
    });
  } catch (error) {
    if (!(error instanceof Failure) && !gateway.pool.isClosed) reportUnexpected(gateway.log, error);
  }
}

export function survey(gateway: Gateway, server: Upstream): Promise<void> {
  if (server.survey && !server.survey.isDone) return server.survey.done;
  const started = {
    startedAt: Date.now(),
    isDone: false,
    done: list(gateway, server, SURVEYOR).then(() => {
      started.isDone = true;
    }),
  };
  server.survey = started;
  return started.done;
}

/** Surveys the server if that is due, and waits a little for its answer. One that hangs is waited for only once. */
export async function refresh(gateway: Gateway, server: Upstream): Promise<void> {
  const { entry, pins, failures } = server;
  const interval = entry.config.transport === 'stdio' ? SURVEY_EVERY_MS[failures.listing ? 'failing' : 'healthy'] : 0;
  // A survey stops nobody's process to make room, unless the server has never answered.
  const mayStart = !pins || gateway.pool.hasRoomFor(entry);
  if (!server.survey || (mayStart && server.survey.startedAt + interval <= Date.now())) void survey(gateway, server);
  const { startedAt, done } = server.survey as NonNullable<Upstream['survey']>;
  await waitAtMost(startedAt + WAIT_MS[pins ? 'pinned' : 'unpinned'] - Date.now(), done);
}

/** What the server offers this person, as far as it answers in time. This starts no process of their own. */
export async function currentOffer(
  gateway: Gateway,
  server: Upstream,
  personId: string,
): Promise<Definitions | undefined> {
  const hasLink = gateway.pool.find(server.entry, personId) !== undefined;
  await (hasLink ? waitAtMost(WAIT_MS.pinned, list(gateway, server, personId)) : refresh(gateway, server));
  // The tools of a server that is down stay listed, so that a call can say what is wrong.
  return gateway.pool.find(server.entry, personId)?.listing ?? server.fresh ?? server.pins;
}
