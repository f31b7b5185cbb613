import type { Operator } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { itemsOf } from '../../base/paging.ts';
import type { Blog } from '../blog.ts';
import { findShownImageIds } from '../images/queries.ts';
import { findRedirectAddresses } from '../redirects/queries.ts';
import { renderingOf } from '../rendering/renderings.ts';
import { type Article, listArticles, type Revision } from './articles.ts';
import { imagesOf } from './content.ts';
import { requireRevision } from './queries/revisions.ts';
import { findSlugs } from './queries/slugs.ts';

export interface Exported {
  article: Article;
  /** The live, the scheduled and the newest, in that order and each once. */
  revisions: (Revision & { imageIds: string[]; remoteHosts: string[] })[];
  addresses: { slugs: string[]; paths: string[] };
}

export async function* everyArticle(blog: Blog, operator: Operator): AsyncGenerator<Exported> {
  authorize(operator, 'data.transfer');
  for (const status of [undefined, 'trashed'] as const) {
    for await (const article of itemsOf((cursor) => listArticles(blog, operator, { status, cursor, limit: 100 }))) {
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
      const slugs = await findSlugs(blog, article.id);
      const paths = await findRedirectAddresses(blog, { article_id: article.id });
      yield { article, revisions, addresses: { slugs, paths } };
    }
  }
}
