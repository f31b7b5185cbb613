import { LRUCache } from 'lru-cache';
import { sha256 } from '../../base/secrets.ts';
import { classifyImage } from '../markdown/images.ts';
import { renderMarkdown } from '../markdown/render.ts';
import type { Content } from './content.ts';

export interface Rendered {
  html: string;
  /** The cover image's URL, if it may be shown. */
  cover: string | undefined;
}

// Promises are kept, so that readers who arrive together share one rendering.
const renderings = new LRUCache<string, Promise<string>>({ maxSize: 4_000_000 });

export async function renderContent({ body, cover_image }: Content, imageHosts: string[]): Promise<Rendered> {
  const key = `${sha256(body)} ${imageHosts}`;
  let rendering = renderings.get(key);
  if (!rendering) {
    rendering = renderMarkdown(body, imageHosts);
    renderings.set(key, rendering, { size: body.length + 1000 });
    rendering.catch(() => renderings.delete(key));
  }
  const cover = cover_image ? classifyImage(cover_image) : undefined;
  const shows = cover?.kind === 'own' || (cover?.kind === 'remote' && imageHosts.includes(cover.host));
  return { html: await rendering, cover: shows ? cover.url : undefined };
}
