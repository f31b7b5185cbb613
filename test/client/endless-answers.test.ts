import { Readable } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { callNamed, configOf, connectionTo } from '../support/client.ts';
import { sessionServer } from '../support/host.ts';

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
