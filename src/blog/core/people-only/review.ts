import { findInvisibles } from '../../../base/invisible.ts';
import type { Approval } from '../approvals.ts';
import { type ArticleWithApproval, getArticle, type Revision, requireRevision } from '../articles.ts';
import type { Blog } from '../blog.ts';
import { CONTENT_FIELDS, imagesOf } from '../content.ts';
import { cautionsAbout, obstaclesTo } from '../readiness.ts';
import { renderingOf, type Shown, show } from '../rendering.ts';
import { getSite, type Site } from '../site.ts';
import { now } from '../time.ts';
import { endsSchedule } from './pointers.ts';

export interface Review {
  article: ArticleWithApproval;
  revision: Revision;
  live: Revision | undefined;
  shown: Shown;
  site: Site;
  obstacles: string[];
  cautions: string[];
}

/** Everything that a person is shown before a revision goes live, now or at a later time. */
export async function reviewRevision(blog: Blog, id: number, number?: number, isForLater = false): Promise<Review> {
  const article = await getArticle(blog, id);
  const revision = await requireRevision(blog, article, number);
  const live = article.live_revision ? await requireRevision(blog, article, article.live_revision) : undefined;
  const rendering = await renderingOf(blog, id, revision.number);
  const images = imagesOf(revision, rendering.facts);
  const cautions = await cautionsAbout(blog, revision, rendering.facts);

  const site = await getSite(blog);
  const hosts = site.imageHosts.filter((host) =>
    images.some((image) => image.kind === 'remote' && image.host === host),
  );
  if (hosts.length)
    cautions.push(`Readers will see images from ${hosts.join(', ')}. The preview gives only their URLs.`);
  if (CONTENT_FIELDS.some((field) => !findInvisibles(String(revision[field] ?? '')).next().done)) {
    cautions.push('It holds invisible characters. The changes below spell out those that are new, as <U+200B>.');
  }
  if (revision.number < article.newest_revision) {
    cautions.push(`This is revision ${revision.number}. The newest is ${article.newest_revision}.`);
  }
  if (article.scheduled_revision) {
    const fate =
      isForLater || endsSchedule(article, revision.number) ? 'This ends that schedule' : 'It will replace this one';
    cautions.push(`Revision ${article.scheduled_revision} is scheduled for ${article.scheduled_at}. ${fate}.`);
  }

  // No host is allowed here: a request to one would tell it who reviews what, and when.
  const shown = await show(blog, rendering, revision.cover_image, []);
  return { article, revision, live, shown, site, obstacles: await obstaclesTo(blog, revision), cautions };
}

/** A request to unpublish or delete names no revision, and is shown with the one that readers would lose. */
export async function reviewRequest(blog: Blog, { article_id, revision, publish_at }: Approval): Promise<Review> {
  const number = revision ?? (await getArticle(blog, article_id)).live_revision ?? undefined;
  return reviewRevision(blog, article_id, number, publish_at !== null && publish_at > now());
}
