import { setImmediate } from 'node:timers/promises';
import type { Context } from 'hono';
import { type Log, reportUnexpected } from '../../base/log.ts';
import { nodeResponseOf } from '../../guard/http/node-adapter.ts';
import { logOf } from '../../guard/http/request-log.ts';
import type { StoredImageFile } from '../images/visibility.ts';

/** Reads a chunk only when the socket has taken the one before, and none for a HEAD. */
export function sendImage(
  c: Context,
  image: StoredImageFile,
  log: Log,
  headers: Record<string, string> = {},
): Response {
  const chunks = image.chunks();
  async function nextChunk(): Promise<Uint8Array | undefined> {
    // SQLite answers at once, so without this a quick reader would keep other requests waiting.
    await setImmediate();
    try {
      return (await chunks.next()).value ?? undefined;
    } catch (error) {
      reportUnexpected(logOf(c, log), error);
      // The status has been sent, so only a broken connection can tell the reader.
      const outgoing = nodeResponseOf(c);
      if (!outgoing) throw error;
      outgoing.destroy();
      return undefined;
    }
  }
  const body = new ReadableStream<Uint8Array>(
    {
      async pull(stream) {
        const chunk = await nextChunk();
        if (chunk) stream.enqueue(chunk);
        else stream.close();
      },
    },
    { highWaterMark: 0 },
  );
  return c.body(body, 200, { 'Content-Type': image.media_type, 'Content-Length': `${image.byte_count}`, ...headers });
}
