// A stored request, read as one about an article.

import type { Approvals, GeneralReason } from '../../../approvals/approvals.ts';
import type { Asked } from '../../../approvals/kinds.ts';
import type { Approval } from '../../../approvals/queries.ts';
import { noSuchApproval } from '../../../approvals/queries.ts';
import { sha256 } from '../../../base/secrets.ts';
import type { Instant } from '../../../base/time.ts';
import type { Article } from '../../articles/queries/articles.ts';
import type { Blog } from '../../blog.ts';

const ACTIONS = ['publish', 'unpublish', 'delete'] as const;

export type ArticleAction = (typeof ACTIONS)[number];

/** The kind of a request to publish many articles at once. */
export const BATCH_ACTION = 'publish_articles';

/** Why the blog superseded a request. */
export type ArticleReason = 'revised' | 'asked_again' | 'corrected' | 'published' | 'unpublished' | 'trashed';

/** What became of an approved request to publish. Only `scheduled` still changes. */
export type PublishOutcome = 'scheduled' | 'published' | 'cancelled' | 'replaced';

export interface PublishInput {
  revision: number;
  publish_at: Instant | null;
}

export interface BatchEntry {
  id: number;
  revision: number;
  /** What was live when this was asked for. */
  live_revision: number | null;
  /** The audit entry of the last time before then that it was taken down. */
  taken_down: number | null;
}

export interface BatchInput {
  articles: BatchEntry[];
  /** In place of one that is made from the articles' titles. */
  title?: string;
}

export interface ArticleRequest extends Approval {
  kind: ArticleAction | typeof BATCH_ACTION;
  reason: ArticleReason | GeneralReason | null;
  outcome: PublishOutcome | null;
  article_id: number;
  /** These three are null unless it asks to publish. */
  revision: number | null;
  publish_at: Instant | null;
  fixed_revision: number | null;
}

export function articleSubject(articleId: number): string {
  return `article:${articleId}`;
}

/** A fix has a review of its own, apart from that of the unfinished work. */
export function fixSubject(articleId: number, firstRevision: number): string {
  return `fix:${articleId}:${firstRevision}`;
}

export function asksForFix({ subject }: Pick<Asked, 'subject'>): boolean {
  return subject.startsWith('fix:');
}

/** Whether saving the article ends it. */
export function endsWithSave(request: ArticleRequest): boolean {
  return request.subject === articleSubject(request.article_id) && request.kind !== 'unpublish';
}

/** A subject of its own, since apps never see a correction, and publishing does not end one. */
export function correctionSubject(articleId: number): string {
  return `byline:${articleId}`;
}

export function articleIdOf({ subject }: Asked): number {
  return Number(subject.split(':')[1]);
}

/** The same database, for a caller to which only requests about articles exist. */
export function withArticleKinds(blog: Blog): Approvals {
  const names: string[] = [...ACTIONS, BATCH_ACTION];
  return { ...blog, kinds: new Map([...blog.kinds].filter(([name]) => names.includes(name))) };
}

/** To the blog, a request of another feature's kind does not exist. */
export function asArticleRequest(approval: Approval): ArticleRequest {
  if (!ACTIONS.some((action) => action === approval.kind)) throw noSuchApproval(approval.id);
  const { revision = null, publish_at = null } = approval.input as Partial<PublishInput>;
  const fixed_revision = (approval.fixed_input as PublishInput | null)?.revision ?? null;
  return { ...approval, article_id: articleIdOf(approval), revision, publish_at, fixed_revision } as ArticleRequest;
}

/** Nothing for a request of another kind. Once a reviewer has left articles out, they are in `asked` alone. */
export function entriesOf({ kind, input, fixed_input }: Approval): { asked: BatchEntry[]; kept: BatchEntry[] } {
  if (kind !== BATCH_ACTION) return { asked: [], kept: [] };
  return { asked: (input as BatchInput).articles, kept: ((fixed_input ?? input) as BatchInput).articles };
}

/** The request as it bears on one article, once for each revision of it that it names. To be left out is to be rejected. */
export function requestsAbout(approval: Approval, articleId: number): ArticleRequest[] {
  if (approval.kind !== BATCH_ACTION) return articleIdOf(approval) === articleId ? [asArticleRequest(approval)] : [];
  const { asked, kept } = entriesOf(approval);
  const isLeftOut = !kept.some(({ id }) => id === articleId);
  const shared = {
    ...approval,
    ...(isLeftOut && { state: 'rejected', reason: null, outcome: null }),
    article_id: articleId,
    publish_at: null,
    fixed_revision: null,
  };
  return asked.flatMap(({ id, revision }) => (id === articleId ? ({ ...shared, revision } as ArticleRequest) : []));
}

/** A request to unpublish or delete names no revision. This is the one that readers would lose. */
export function revisionToRemove({ live_revision, scheduled_revision, newest_revision }: Article): number {
  return live_revision ?? scheduled_revision ?? newest_revision;
}

/** A schedule can change what is live under a pending request, and with it the difference that approving makes. */
export function publicStateOf({ live_revision, scheduled_revision, scheduled_at }: Article): string {
  return [live_revision, scheduled_revision, scheduled_at].join(' ');
}

/** The date and the author that a preview shows. */
export function bylineStateOf({ published_at, author_name }: Article): string {
  return sha256(JSON.stringify([published_at, author_name]));
}
