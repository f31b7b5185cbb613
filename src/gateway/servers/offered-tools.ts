import type { Tool } from '@modelcontextprotocol/client';
import { matchesGlob } from '../../base/glob.ts';
import { quote } from '../../base/text.ts';
import { offersTool } from '../../client/config/server.ts';
import { Failure, warning } from '../../client/failures/failure.ts';
import type { Gateway, Upstream } from '../gateway.ts';
import { definitionsOf } from '../pins/definitions.ts';
import { report } from './health.ts';
import type { Link, Listing } from './pool.ts';

const MAX_DEFINITIONS_MB = 4;

/** Keeps those of a server's tools that its entry allows, and takes its credentials out of them. */
export function readListing(gateway: Gateway, server: Upstream, { connection }: Link, listed: Tool[]): Listing {
  const { config, credentials } = server.entry;
  if (!listed.length && server.pins?.tools.size) {
    const fix = 'Check its credentials: some servers do that when theirs have expired.';
    throw new Failure('discovery', 'It lists no tools, though it had some.', fix);
  }
  for (const pattern of [...(config.tools ?? []), ...config.disabledTools]) {
    if (listed.some(({ name }) => matchesGlob(pattern, name))) continue;
    report(
      gateway,
      server,
      warning('config', `Its entry names ${quote(pattern)}, which matches no tool.`, 'Check its spelling.'),
    );
  }
  // A name stays as it is, since rules and calls go by it.
  const tools = listed.flatMap((tool) =>
    offersTool(config, tool.name) ? { ...credentials.mask(tool), name: tool.name } : [],
  );
  const instructions = credentials.mask(connection.session.client?.getInstructions() ?? '');
  if (Buffer.byteLength(JSON.stringify([instructions, tools])) > MAX_DEFINITIONS_MB * 2 ** 20) {
    const message = `Its definitions are over the limit of ${MAX_DEFINITIONS_MB} MB.`;
    throw new Failure('discovery', message, 'Name fewer under "tools" in its entry.');
  }
  return { ...definitionsOf(instructions, tools), listed };
}
