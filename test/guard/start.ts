import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { serve } from '@hono/node-server';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { createHttpEndpoint } from '../../src/guard/endpoint/endpoint.ts';
import { endpointRoutes } from '../../src/guard/http/node-adapter.ts';
import { connect, connectOverHttp, recordingLog } from '../support/mcp.ts';
import { notesServer } from './notes-server.ts';

const PUBLIC_URL = 'https://notes.example';

export function createEndpoint(options = {}, definition = notesServer) {
  const tokens = new Map([
    ['write', 'write'],
    ['other', 'write'],
    ['read', 'read'],
  ]);
  const lookUps = [];
  const { log, lines } = recordingLog();
  const endpoint = createHttpEndpoint(definition, {
    publicUrl: new URL(PUBLIC_URL),
    rateLimit: 1000,
    trustedHops: 0,
    log,
    async authenticate(token) {
      lookUps.push(token);
      return tokens.has(token) ? { key: token, scope: tokens.get(token), context: 'owner' } : undefined;
    },
    ...options,
  });
  return { endpoint, tokens, lookUps, log, lines };
}

export async function startHttp(options) {
  const { endpoint, ...rest } = createEndpoint(options);
  const server = serve({ fetch: endpointRoutes(endpoint).fetch, hostname: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, ...rest };
}

export function connectWithoutSocket(endpoint, token, era) {
  const options = { fetch: endpoint, requestInit: { headers: { authorization: `Bearer ${token}` } } };
  return connect(new StreamableHTTPClientTransport(new URL(PUBLIC_URL), options), era);
}

/** An old-era request, to pass to an endpoint. */
export function requestWith(token, message = { method: 'ping' }, { headers, ...init } = {}) {
  return new Request(PUBLIC_URL, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      authorization: `Bearer ${token}`,
      ...headers,
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, ...message }),
    duplex: 'half',
    ...init,
  });
}

export const TRANSPORTS = {
  async http(era, scope = 'write') {
    const { url, lines } = await startHttp();
    return { ...(await connectOverHttp(url, scope, era)), lines };
  },
  async 'no socket'(era, scope = 'write') {
    const { endpoint, lines } = createEndpoint();
    return { ...(await connectWithoutSocket(endpoint, scope, era)), lines };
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
