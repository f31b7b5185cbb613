import { buffer } from 'node:stream/consumers';
import { READER } from '../../../audit/actor.ts';
import { CachedResponse } from '../../../web/cached-response.ts';
import { noSuchPage } from '../../../web/failure.ts';
import type { Blog } from '../../blog.ts';
import { inCardQueue } from '../../images/queues.ts';
import { readAnyImage, readPublicImage } from '../../images/visibility.ts';
import { DEFAULT_ACCENT } from '../../look/colours.ts';
import type { LookImage } from '../../look/look.ts';
import type { SiteContext } from '../context.ts';
import { headersFor } from '../serving/page-headers.ts';

// libvips takes time and memory to load, and only these need it.
const drawing = () => import('./card.ts');

async function bytesOf(blog: Blog, { previewer }: SiteContext, image: LookImage | null): Promise<Buffer | undefined> {
  if (!image) return undefined;
  const file = await (previewer ? readAnyImage(blog, previewer, image.id) : readPublicImage(blog, READER, image.id));
  return file ? buffer(file.chunks()) : undefined;
}

/** Without a title, the blog's own. */
export async function shareCard(blog: Blog, context: SiteContext, title?: string): Promise<CachedResponse> {
  const { site, look, origin } = context;
  const name = look.logo && look.hidesName ? '' : site.name;
  const footer = title === undefined ? site.description || new URL(origin).host : name;
  const card = { title: title ?? site.name, footer, accent: look.accent || DEFAULT_ACCENT };
  const png = await inCardQueue(async () =>
    (await drawing()).drawCard({ ...card, logo: await bytesOf(blog, context, look.logo ?? look.icon) }),
  );
  return new CachedResponse(png, 'image/png', context.previewer && headersFor(context));
}

export async function iconImage(blog: Blog, context: SiteContext): Promise<CachedResponse> {
  const bytes = await bytesOf(blog, context, context.look.icon);
  if (!bytes) throw noSuchPage();
  return new CachedResponse(await inCardQueue(async () => (await drawing()).drawIcon(bytes)), 'image/png');
}
