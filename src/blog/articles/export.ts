import { buffer } from 'node:stream/consumers';
import type { Page } from '../../base/paging.ts';
import type { Blog } from '../blog.ts';
import { listImages } from '../images/library.ts';
import { findImageFile, findShownImageIds } from '../images/queries.ts';
import { renderingOf } from '../rendering/renderings.ts';
import { type Article, listArticles, type Revision, requireRevision } from './articles.ts';
import { imagesOf } from './content.ts';
import { findAddresses } from './queries/slugs.ts';

export interface Exported {
  article: Article;
  /** The live, the scheduled and the newest, in that order and each once. */
  revisions: (Revision & { imageIds: string[]; remoteHosts: string[] })[];
  addresses: { slugs: string[]; paths: string[] };
}

async function* itemsOf<Item>(read: (cursor?: string) => Promise<Page<Item>>): AsyncGenerator<Item> {
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const page = await read(cursor);
    yield* page.items;
    cursor = page.nextCursor;
  }
}

export async function* everyArticle(blog: Blog): AsyncGenerator<Exported> {
  for (const status of [undefined, 'trashed'] as const) {
    for await (const article of itemsOf((cursor) => listArticles(blog, { status, cursor, limit: 100 }))) {
      const revisions = [];
      for (const number of new Set([article.live_revision, article.scheduled_revision, article.newest_revision])) {
        if (!number) continue;
        const revision = await requireRevision(blog, article, number);
        const isPublic = number === article.live_revision || number === article.scheduled_revision;
        const images = isPublic ? imagesOf(revision, (await renderingOf(blog, article.id, number)).facts) : [];
        revisions.push({
          ...revision,
          imageIds: await findShownImageIds(blog, { article_id: article.id, revision: number }),
          remoteHosts: images.flatMap((image) => (image.kind === 'remote' ? image.host : [])),
        });
      }
      yield { article, revisions, addresses: await findAddresses(blog, article.id) };
    }
  }
}

export async function* everyImage(blog: Blog): AsyncGenerator<{ id: string; media_type: string; data: Uint8Array }> {
  for await (const { id } of itemsOf((cursor) => listImages(blog, cursor))) {
    const file = await findImageFile(blog, id);
    if (file) yield { id, media_type: file.media_type, data: await buffer(file.chunks()) };
  }
}
