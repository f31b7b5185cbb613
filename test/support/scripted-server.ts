import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { serveOnLoopback } from './http.ts';
import { scratchFolder } from './needs.ts';
import { playerOf } from './servers/scripted.mjs';

/** Each way in which a message can arrive. The old SSE transport has no modern era. */
export const WAYS = [
  ['stdio', 'legacy'],
  ['stdio', 'modern'],
  ['json', 'legacy'],
  ['json', 'modern'],
  ['stream', 'legacy'],
  ['stream', 'modern'],
  ['sse', 'legacy'],
];

/** A response as C# writes it, with every field of its class. */
export const answer = (result) => ({ jsonrpc: '2.0', id: '$ID', method: null, params: null, result, error: null });

const CACHE_HINTS = { resultType: null, ttlMs: null, cacheScope: null };

export const page = (field, items) => answer({ [field]: items, nextCursor: null, _meta: [], ...CACHE_HINTS });

/** Adds the handshake of an era, as PHP writes it, and a tool for each `call NAME`. */
export function scriptOf(era, lines) {
  const serverInfo = { name: 'php', version: '8', title: null, icons: null };
  const capabilities = { tools: [], prompts: { listChanged: null }, resources: [], logging: null, experimental: [] };
  const greeting = { capabilities, instructions: null };
  const _meta = { 'io.modelcontextprotocol/serverInfo': serverInfo };
  const handshake =
    era === 'legacy'
      ? { initialize: answer({ ...greeting, protocolVersion: '2025-11-25', serverInfo, _meta: null }) }
      : { 'server/discover': answer({ ...greeting, ...CACHE_HINTS, supportedVersions: ['2026-07-28'], _meta }) };
  const tools = Object.keys(lines)
    .filter((key) => key.startsWith('call '))
    .map((key) => ({
      name: key.slice(5),
      inputSchema: { type: 'object', properties: [], additionalProperties: [] },
      annotations: { readOnlyHint: null },
    }));
  return { ...handshake, 'tools/list': page('tools', tools), ...lines };
}

/** Over `json` a request gets only the last of its lines. */
export function scriptedHandler(way, script) {
  const play = playerOf(script);
  const asStream = (response) => response.writeHead(200, { 'content-type': 'text/event-stream' });
  let stream = {};
  return async (request, response) => {
    if (request.method !== 'POST' && way !== 'sse') return response.writeHead(405).end();
    if (request.method !== 'POST') {
      stream = asStream(response);
      return stream.write('event: endpoint\ndata: /messages\n\n');
    }
    const message = await json(request);
    const lines = play(message);
    const isRequest = message.method && message.id !== undefined;
    if (way === 'json' && isRequest)
      return response.writeHead(200, { 'content-type': 'application/json' }).end(lines.at(-1));
    if (way === 'stream' && isRequest) stream = asStream(response);
    else response.writeHead(202).end();
    for (const line of lines) stream.write(`: comment\r\ndata: ${line.replaceAll('\n', '\r\ndata: ')}\r\n\r\n`);
  };
}

/** Returns the server's entry. */
export async function scriptedServer(way, script) {
  if (way === 'stdio') {
    const file = join(scratchFolder(), 'script.json');
    writeFileSync(file, JSON.stringify(script));
    return { command: process.execPath, args: [fileURLToPath(new URL('servers/scripted.mjs', import.meta.url)), file] };
  }
  const { origin } = await serveOnLoopback(scriptedHandler(way, script));
  return { type: way === 'sse' ? 'sse' : 'http', url: `${origin}/mcp` };
}
