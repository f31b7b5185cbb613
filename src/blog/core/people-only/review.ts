import type { Approval } from '../approvals.ts';
import { type ArticleWithApproval, getArticle, type Revision, requireRevision } from '../articles.ts';
import type { Blog } from '../blog.ts';
import { exactText, LIMITS } from '../fields.ts';
import { getOrigins } from '../origins.ts';
import { cautionsAbout, obstaclesTo } from '../readiness.ts';
import { renderingOf, type Shown, show } from '../rendering.ts';
import { getSite, type Site } from '../site.ts';
import { now } from '../time.ts';
import { offload } from '../worker/pool.ts';
import { type Concerns, findConcerns } from './concerns.ts';
import { endsSchedule } from './pointers.ts';

export interface Review {
  article: ArticleWithApproval;
  revision: Revision;
  live: Revision | undefined;
  shown: Shown;
  site: Site;
  obstacles: string[];
  cautions: string[];
  concerns: Concerns;
  /** Whether the article's schedule, if it has one, would end. */
  endsSchedule: boolean;
}

/** Everything that a person is shown before a revision goes live, now or at a later time. */
export async function reviewRevision(blog: Blog, id: number, number?: number, isForLater = false): Promise<Review> {
  const article = await getArticle(blog, id);
  const revision = await requireRevision(blog, article, number);
  const live = article.live_revision ? await requireRevision(blog, article, article.live_revision) : undefined;
  const rendering = await renderingOf(blog, id, revision.number);
  const site = await getSite(blog);
  const cautions = await cautionsAbout(blog, revision, rendering.facts);
  const concerns = await findConcerns(blog, site, { revision, facts: rendering.facts }, live);
  // No host is allowed here: a request to one would tell it who reviews what, and when.
  const shown = await show(blog, rendering, revision.cover_image, []);
  return {
    article,
    revision,
    live,
    shown,
    site,
    concerns,
    cautions,
    obstacles: await obstaclesTo(blog, revision),
    endsSchedule: isForLater || endsSchedule(article, revision.number),
  };
}

/** A request to unpublish or delete names no revision, and is shown with the one that readers would lose. */
export async function reviewRequest(
  blog: Blog,
  { article_id, revision, fixed_revision, publish_at }: Approval,
): Promise<Review> {
  const { live_revision, scheduled_revision } = await getArticle(blog, article_id);
  const number = fixed_revision ?? revision ?? live_revision ?? scheduled_revision ?? undefined;
  return reviewRevision(blog, article_id, number, publish_at !== null && publish_at > now());
}

/** Text that is still being typed. Nothing is stored. */
export async function previewBody(blog: Blog, body: string): Promise<Shown> {
  const rendering = await offload('preview', exactText('body', body, LIMITS.body), await getOrigins(blog));
  return show(blog, rendering, null, []);
}
