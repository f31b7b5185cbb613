import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { serve } from '@hono/node-server';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { createHttpEndpoint } from '../../src/guard/http.ts';
import { connect, connectOverHttp, recordingLog } from '../support/mcp.ts';
import { notesServer } from './notes-server.ts';

export async function startHttp(options = {}) {
  const tokens = new Map([
    ['write', 'write'],
    ['other', 'write'],
    ['read', 'read'],
  ]);
  const lookUps = [];
  const { log, lines } = recordingLog();
  const app = createHttpEndpoint(notesServer, {
    publicUrl: new URL('https://notes.example'),
    rateLimit: 1000,
    trustedHops: 0,
    log,
    async authenticate(token) {
      lookUps.push(token);
      return tokens.has(token) ? { key: token, scope: tokens.get(token), context: 'owner' } : undefined;
    },
    ...options,
  });
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, tokens, lookUps, lines };
}

export const TRANSPORTS = {
  async http(era, scope = 'write') {
    const { url, lines } = await startHttp();
    return { ...(await connectOverHttp(url, scope, era)), lines };
  },
  async stdio(era, scope = 'write', rateLimit = 1000) {
    const script = fileURLToPath(new URL('notes-on-stdio.ts', import.meta.url));
    const args = ['--import', 'tsx', script, scope, `${rateLimit}`];
    const transport = new StdioClientTransport({ command: process.execPath, args, stderr: 'pipe' });
    const lines = [];
    transport.stderr.on('data', (line) => lines.push(`${line}`));
    return { ...(await connect(transport, era)), lines };
  },
};
