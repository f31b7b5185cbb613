import { hashBody } from '../../approvals/queries.ts';
import { type Approval, rejectionsOf, revisionAtStake } from '../../approvals/requests.ts';
import { exactText, LIMITS } from '../../base/fields.ts';
import { Refusal } from '../../base/refusal.ts';
import { now } from '../../base/time.ts';
import { type ArticleWithApproval, getArticle, type Revision, requireRevision } from '../articles/articles.ts';
import { findArticle } from '../articles/queries/articles.ts';
import type { Blog } from '../blog.ts';
import { getOrigins } from '../images/origins.ts';
import { cautionsAbout, obstaclesTo } from '../publishing/readiness.ts';
import { endsSchedule } from '../publishing/transitions.ts';
import { renderingOf, type Shown, show } from '../rendering/renderings.ts';
import { getSite, type Site } from '../settings/queries.ts';
import { offload } from '../worker/pool.ts';
import { type Concerns, findConcerns } from './concerns.ts';

export interface Previewed {
  article: ArticleWithApproval;
  revision: Revision;
  shown: Shown;
  site: Site;
}

export interface Review extends Previewed {
  /** The live revision as readers get it: its body is the public Markdown. */
  live: Revision | undefined;
  obstacles: string[];
  cautions: string[];
  concerns: Concerns;
  rejections: Approval[];
  /** Whether the article's schedule, if it has one, would end. */
  endsSchedule: boolean;
}

async function previewRevision(blog: Blog, id: number, number?: number): Promise<Previewed> {
  const article = await getArticle(blog, id);
  const revision = await requireRevision(blog, article, number);
  // No host is allowed here: a request to one would tell it who reviews what, and when.
  const shown = await show(blog, await renderingOf(blog, id, revision.number), revision.cover_image, []);
  return { article, revision, shown, site: await getSite(blog) };
}

/** Everything that a person is shown before a revision goes live, now or at a later time. */
export async function reviewRevision(blog: Blog, id: number, number?: number, isForLater = false): Promise<Review> {
  const previewed = await previewRevision(blog, id, number);
  const { article, revision, shown, site } = previewed;
  const live = article.live_revision
    ? {
        revision: await requireRevision(blog, article, article.live_revision),
        ...(await renderingOf(blog, id, article.live_revision)),
      }
    : undefined;
  return {
    ...previewed,
    live: live && { ...live.revision, body: live.markdown },
    obstacles: await obstaclesTo(blog, revision),
    cautions: await cautionsAbout(blog, revision, shown.facts),
    concerns: await findConcerns(blog, site, { revision, facts: shown.facts }, live),
    rejections: await rejectionsOf(blog, { article_id: id, action: 'publish', body_hash: hashBody(revision.body) }),
    endsSchedule: isForLater || endsSchedule(article, revision.number),
  };
}

/** What a request's page shows of the article. */
export type RequestSubject =
  | { kind: 'erased' }
  | { kind: 'closed'; article: ArticleWithApproval }
  | { kind: 'unreadable'; problem: string }
  | { kind: 'review'; review: Review }
  | { kind: 'preview'; preview: Previewed; unpublished: Revision | undefined };

export async function subjectOf(blog: Blog, approval: Approval): Promise<RequestSubject> {
  const { article_id, action, state, fixed_revision, publish_at } = approval;
  const article = await findArticle(blog, article_id);
  if (!article) return { kind: 'erased' };
  // It names no revision, and the article may have changed since it ended.
  if (state !== 'pending' && action !== 'publish')
    return { kind: 'closed', article: await getArticle(blog, article_id) };
  const number = (state === 'approved' && fixed_revision) || revisionAtStake(approval, article);
  try {
    if (state === 'pending' && action === 'publish') {
      const isForLater = publish_at !== null && publish_at > now();
      return { kind: 'review', review: await reviewRevision(blog, article_id, number, isForLater) };
    }
    const losesNewerWork = action === 'delete' && number < article.newest_revision;
    return {
      kind: 'preview',
      preview: await previewRevision(blog, article_id, number),
      unpublished: losesNewerWork ? await requireRevision(blog, article) : undefined,
    };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The page still has to open, so that the request can be rejected.
    return { kind: 'unreadable', problem: error.message };
  }
}

/** Text that is still being typed. Nothing is stored. */
export async function previewBody(blog: Blog, body: string): Promise<Shown> {
  const rendering = await offload('preview', exactText('body', body, LIMITS.body), await getOrigins(blog));
  return show(blog, rendering, null, []);
}
