import { getLastViewed } from '../../approvals/rounds/rounds.ts';
import type { Person } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { exactText } from '../../base/fields.ts';
import type { Message } from '../../base/message.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Instant } from '../../base/time.ts';
import { now } from '../../base/time.ts';
import { type ArticleWithApproval, getArticle, type Revision } from '../articles/articles.ts';
import { findFixedText, type PublicText } from '../articles/fixes/queries.ts';
import type { LinkPreview } from '../articles/link-previews.ts';
import type { Article } from '../articles/queries/articles.ts';
import { findArticle } from '../articles/queries/articles.ts';
import { requireRevision } from '../articles/queries/revisions.ts';
import { type Author, readAuthorsOf } from '../authors/public-authors.ts';
import type { Blog } from '../blog.ts';
import { findOrigins } from '../images/host-queries.ts';
import { LIMITS } from '../limits.ts';
import type { FinishedRendering } from '../markdown/facts.ts';
import { cautionsAbout, obstaclesTo } from '../publishing/readiness.ts';
import type { ArticleRequest } from '../publishing/requests/article-requests.ts';
import { asArticleRequest, publicStateOf, revisionToRemove } from '../publishing/requests/article-requests.ts';
import { endsSchedule } from '../publishing/transitions.ts';
import { finishRendering, renderingOf } from '../rendering/renderings.ts';
import { findSite, type Site } from '../settings/queries.ts';
import { type Findings, getFindings } from '../style/findings.ts';
import { offload } from '../worker/pool.ts';
import { type Concerns, findConcerns } from './concerns.ts';
import { findRejectionsOf } from './rejections.ts';

export interface RevisionPreview {
  article: ArticleWithApproval;
  /** A fixed page has none. */
  author: Author | undefined;
  revision: Revision;
  rendering: FinishedRendering;
  site: Site;
}

export interface Review extends RevisionPreview {
  /** The live revision as readers get it: its body is the public Markdown. */
  live: Revision | undefined;
  obstacles: Message[];
  cautions: Message[];
  concerns: Concerns;
  findings: Findings;
  rejections: ArticleRequest[];
  /** Whether the article's schedule, if it has one, would end. */
  endsSchedule: boolean;
  /** The text that it is a fix of, while that is still live or scheduled. */
  fixedText: PublicText | undefined;
}

async function previewRevision(blog: Blog, person: Person, id: number, number?: number): Promise<RevisionPreview> {
  const article = await getArticle(blog, person, id);
  const revision = await requireRevision(blog, article, number);
  // No host is allowed here: a request to one would tell it who reviews what, and when.
  const rendering = await finishRendering(blog, await renderingOf(blog, id, revision.number), revision.cover_image, []);
  const [author] = article.kind === 'article' ? await readAuthorsOf(blog, person, [article]) : [];
  return { article, author, revision, rendering, site: await findSite(blog) };
}

/** An app is told to upload such an image. A person has a button that copies it in. */
export function forPeople(caution: Message): Message {
  if (caution.key === 'publish.hosts_not_allowed') return { ...caution, key: 'review.hosts_not_allowed' };
  if (caution.key === 'publish.images_unusable') return { ...caution, key: 'review.images_unusable' };
  return caution;
}

/** Everything that a person is shown before a revision goes live, now or at a later time. */
export async function reviewRevision(
  blog: Blog,
  person: Person,
  id: number,
  number?: number,
  isForLater = false,
): Promise<Review> {
  authorize(person, 'articles.review');
  const previewed = await previewRevision(blog, person, id, number);
  const { article, revision, rendering, site } = previewed;
  const live = article.live_revision
    ? {
        revision: await requireRevision(blog, article, article.live_revision),
        ...(await renderingOf(blog, id, article.live_revision)),
      }
    : undefined;
  const fixedText = await findFixedText(blog, article, revision);
  return {
    ...previewed,
    live: live && { ...live.revision, body: live.markdown },
    obstacles: await obstaclesTo(blog, revision),
    cautions: (await cautionsAbout(blog, revision, rendering.facts)).map(forPeople),
    concerns: await findConcerns(blog, site, { revision, facts: rendering.facts }, live),
    findings: await getFindings(blog, person, live?.revision, revision),
    rejections: await findRejectionsOf(blog, revision),
    fixedText,
    endsSchedule: isForLater || (await endsSchedule(blog, article, revision, fixedText)),
  };
}

/** What a reviewer was shown in an earlier round. Its body is the public Markdown. */
export interface LastLook {
  revision: Revision;
  at: Instant;
}

/** Only while the same text is live as then. Otherwise they saw another difference from the one that approving makes. */
export async function getLastLook(
  blog: Blog,
  person: Person,
  request: ArticleRequest,
  article: Article,
): Promise<LastLook | undefined> {
  authorize(person, 'articles.review');
  const viewed = await getLastViewed(blog, person, request, publicStateOf(article));
  const number = viewed && asArticleRequest(viewed.approval).revision;
  if (!number) return undefined;
  const { markdown } = await renderingOf(blog, article.id, number);
  return { revision: { ...(await requireRevision(blog, article, number)), body: markdown }, at: viewed.at };
}

/** What a request's page shows of the article. */
export type RequestReview =
  | { kind: 'erased' }
  | { kind: 'closed'; article: ArticleWithApproval }
  | { kind: 'unreadable'; problem: Message }
  | { kind: 'review'; review: Review }
  | { kind: 'preview'; preview: RevisionPreview; unpublished: Revision | undefined };

export async function reviewRequest(blog: Blog, person: Person, request: ArticleRequest): Promise<RequestReview> {
  authorize(person, 'articles.review');
  const { article_id, kind: action, state, revision, fixed_revision, publish_at } = request;
  const article = await findArticle(blog, article_id);
  if (!article) return { kind: 'erased' };
  // It names no revision, and the article may have changed since it ended.
  if (state !== 'pending' && action !== 'publish')
    return { kind: 'closed', article: await getArticle(blog, person, article_id) };
  const number = (state === 'approved' && fixed_revision) || revision || revisionToRemove(article);
  try {
    if (state === 'pending' && action === 'publish') {
      const isForLater = publish_at !== null && publish_at > now();
      return { kind: 'review', review: await reviewRevision(blog, person, article_id, number, isForLater) };
    }
    const losesNewerWork = action === 'delete' && number < article.newest_revision;
    return {
      kind: 'preview',
      preview: await previewRevision(blog, person, article_id, number),
      unpublished: losesNewerWork ? await requireRevision(blog, article) : undefined,
    };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The page still has to open, so that the request can be rejected.
    return { kind: 'unreadable', problem: error.reason };
  }
}

/** Text that is still being typed. Its cards get the previews that they would keep on a save. Nothing is stored. */
export async function previewBody(
  blog: Blog,
  person: Person,
  body: string,
  link_previews: LinkPreview[] = [],
): Promise<FinishedRendering> {
  authorize(person, 'articles.review');
  const rendering = await offload('preview', exactText('body', body, LIMITS.body), await findOrigins(blog));
  return finishRendering(blog, { ...rendering, link_previews }, null, []);
}
