import { setImmediate } from 'node:timers/promises';
import type { Context } from 'hono';
import { type Log, reportUnexpected } from '../../../base/log.ts';
import { nodeResponseOf } from '../../../guard/http/node-adapter.ts';
import { logOf } from '../../../guard/http/request-log.ts';
import { noSuchPage } from '../../../web/failure.ts';
import type { FittedImage, ReadableImage } from '../../images/visibility.ts';
import { VARIANT_WIDTHS } from '../../markdown/image-sizes.ts';

/** An original, and one of its variants. */
export const IMAGE_ROUTES = ['/:id{\\w+}', '/:id{\\w+}/:variant'];

export function askedImage(c: Context): { id: string; width?: number } {
  const { id = '', variant } = c.req.param();
  const width = VARIANT_WIDTHS.find((listed) => variant === `${listed}.webp`);
  if (variant && !width) throw noSuchPage();
  return { id, width };
}

export async function fileToSend(
  c: Context,
  image: ReadableImage,
  width: number | undefined,
  log: Log,
): Promise<FittedImage> {
  return width ? image.variant(width, (error) => reportUnexpected(logOf(c, log), error)) : image;
}

/** Reads a chunk only when the socket has taken the one before, and none for a HEAD. */
export function sendImage(c: Context, image: FittedImage, log: Log, headers: Record<string, string> = {}): Response {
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
