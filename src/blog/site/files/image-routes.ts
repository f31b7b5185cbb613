import { type Context, Hono } from 'hono';
import { type Person, READER } from '../../../audit/actor.ts';
import type { Log } from '../../../base/log.ts';
import { noSuchPage } from '../../../web/failure.ts';
import { PRIVATE_HEADERS } from '../../../web/headers.ts';
import type { Blog } from '../../blog.ts';
import { readAnyImage, readPublicImage } from '../../images/visibility.ts';
import { askedImage, fileToSend, IMAGE_ROUTES, sendImage } from './send-image.ts';

export function imageRoutes(blog: Blog, log: Log, personOf: (headers: Headers) => Promise<Person | undefined>): Hono {
  async function sendPrivateImage(c: Context, id: string, width?: number): Promise<Response> {
    const person = await personOf(c.req.raw.headers);
    const image = person && (await readAnyImage(blog, person, id));
    if (!image) throw noSuchPage();
    return sendImage(c, await fileToSend(c, image, width, log), log, PRIVATE_HEADERS);
  }

  return new Hono().on('GET', IMAGE_ROUTES, async (c) => {
    const { id, width } = askedImage(c);
    const image = await readPublicImage(blog, READER, id);
    if (!image) return sendPrivateImage(c, id, width);
    // A variant's tag is weak, since another version of the encoder would give other bytes.
    const tag = width ? `"${id}-${width}"` : `"${id}"`;
    // The picture never changes, but it turns private again when its article is unpublished.
    const caching = { 'Cache-Control': 'public, max-age=600', ETag: width ? `W/${tag}` : tag };
    if (c.req.header('if-none-match')?.includes(tag)) return c.body(null, 304, caching);
    const file = await fileToSend(c, image, width, log);
    return sendImage(c, file, log, file.isTemporary ? { 'Cache-Control': 'no-store' } : caching);
  });
}
