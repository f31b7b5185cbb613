// A response's body stays in memory until its reader has taken all of it, which a reader need never do.

import type { ServerResponse } from 'node:http';
import type { Context } from 'hono';
import { LRUCache } from 'lru-cache';
import { nodeResponseOf } from '../guard/http/node-adapter.ts';

const MAX_UNSENT_BYTES = 32 * 2 ** 20;
/** A socket's own buffer takes this much. */
const SMALL_BODY = 64 * 1024;

/** A body counts once, however many readers share it. */
const readersByBody = new LRUCache<Uint8Array, Set<ServerResponse>>({
  maxSize: MAX_UNSENT_BYTES,
  sizeCalculation: (_readers, body) => Math.min(body.length, MAX_UNSENT_BYTES),
  dispose(readers) {
    for (const reader of readers) reader.destroy();
  },
});

/** When unsent bodies pass the limit, the readers of the one that was asked for longest ago are disconnected. */
export function countUntilSent(c: Context, body: Uint8Array): void {
  if (body.length <= SMALL_BODY || c.req.method === 'HEAD') return;
  const outgoing = nodeResponseOf(c);
  if (!outgoing || outgoing.destroyed) return;
  const readers = readersByBody.get(body) ?? new Set<ServerResponse>();
  readersByBody.set(body, readers.add(outgoing));
  outgoing.once('close', () => {
    readers.delete(outgoing);
    if (!readers.size && readersByBody.peek(body) === readers) readersByBody.delete(body);
  });
}
