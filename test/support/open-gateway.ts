import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './needs.ts';

export function writeServers(mcpServers, file = join(scratchFolder(), 'servers.json')) {
  writeFileSync(file, JSON.stringify({ mcpServers }, null, 2));
  return file;
}

const NO_SIGN_INS = { store: { getTokens: async () => undefined } };

/** Loaded on use, since most tests of the blog need none of it. */
export async function addGateway(blog, servers, { log, signIns = NO_SIGN_INS, limits }) {
  const { readGatewayFile } = await import('../../src/gateway/config/file.ts');
  const { openGateway } = await import('../../src/gateway/open.ts');
  const entries = await readGatewayFile(writeServers(servers));
  return openGateway(blog, entries, { log, signIns, maxProcesses: 32, idleMs: 600_000, ...limits });
}
