import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { expect, test, vi } from 'vitest';
import { callNamed, configOf, connectionTo } from '../support/client.ts';
import { sessionServer } from '../support/host.ts';
import { serveOnLoopback } from '../support/http.ts';

function* endlessText(start) {
  yield start;
  for (const chunk = Buffer.alloc(2 ** 20, 'a'); ; ) yield chunk;
}

test.each([
  ['application/json', ''],
  ['text/event-stream', 'data: '],
])('an answer in %s that never ends is refused at the limit, and its connection is closed', async (type, prefix) => {
  const onClose = vi.fn();
  const server = await sessionServer(({ method, id }, response) => {
    if (method !== 'tools/call') return false;
    const start = `${prefix}{"jsonrpc":"2.0","id":${id},"result":{"content":[{"type":"text","text":"`;
    return Readable.from(endlessText(start)).pipe(
      response.on('close', onClose).writeHead(200, { 'content-type': type }),
    );
  });
  const connection = connectionTo(await configOf({ url: server.url, timeout: 80_000 }));
  await expect(callNamed(connection, 'save')).rejects.toThrow('over the limit of 64 MB');
  await expect.poll(() => onClose).toHaveBeenCalled();
});

test('on the old SSE transport, an answer that never ends is refused too', async () => {
  let stream = null;
  const { origin } = await serveOnLoopback(async (request, response) => {
    if (request.method === 'GET') {
      stream = response.writeHead(200, { 'content-type': 'text/event-stream' });
      return stream.write('event: endpoint\ndata: /messages\n\n');
    }
    const { id } = await json(request);
    response.writeHead(202).end();
    Readable.from(endlessText(`data: {"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":{"a":"`)).pipe(stream);
  });
  const connection = connectionTo(await configOf({ type: 'sse', url: `${origin}/sse` }));
  await expect(callNamed(connection, 'save')).rejects.toThrow('over the limit of 64 MB');
});

test.each([
  [503, 'メンテナンス中'],
  [999, 'Blocked'],
])('the status line "%i %s" is reported by its number', async (status, phrase) => {
  const server = await sessionServer(
    ({ method }, { socket }) =>
      method === 'tools/call' && socket.end(`HTTP/1.1 ${status} ${phrase}\r\ncontent-length: 2\r\n\r\nno`),
  );
  const connection = connectionTo(await configOf({ url: server.url }));
  await expect(callNamed(connection, 'save')).rejects.toThrow(`HTTP ${status}`);
});
