// A stored request, read as one about an article.

import type { Approvals, GeneralReason } from '../../approvals/approvals.ts';
import type { Asked } from '../../approvals/kinds.ts';
import type { Approval } from '../../approvals/queries.ts';
import { noSuchApproval } from '../../approvals/queries.ts';
import { sha256 } from '../../base/secrets.ts';
import type { Instant } from '../../base/time.ts';
import type { Article } from '../articles/queries/articles.ts';
import type { Blog } from '../blog.ts';

const ACTIONS = ['publish', 'unpublish', 'delete'] as const;

export type ArticleAction = (typeof ACTIONS)[number];

/** Why the blog superseded a request. */
export type ArticleReason = 'revised' | 'asked_again' | 'corrected' | 'published' | 'unpublished' | 'trashed';

/** What became of an approved request to publish. Only `scheduled` still changes. */
export type PublishOutcome = 'scheduled' | 'published' | 'cancelled' | 'replaced';

export interface PublishInput {
  revision: number;
  publish_at: Instant | null;
}

export interface ArticleRequest extends Approval {
  kind: ArticleAction;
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

/** A subject of its own, since apps never see a correction, and publishing does not end one. */
export function correctionSubject(articleId: number): string {
  return `byline:${articleId}`;
}

export function articleIdOf({ subject }: Asked): number {
  return Number(subject.split(':')[1]);
}

/** The same database, for a caller to which only requests about articles exist. */
export function withArticleKinds(blog: Blog): Approvals {
  return { ...blog, kinds: new Map([...blog.kinds].filter(([name]) => ACTIONS.some((action) => action === name))) };
}

/** To the blog, a request of another feature's kind does not exist. */
export function asArticleRequest(approval: Approval): ArticleRequest {
  if (!ACTIONS.some((action) => action === approval.kind)) throw noSuchApproval(approval.id);
  const { revision = null, publish_at = null } = approval.input as Partial<PublishInput>;
  const fixed_revision = (approval.fixed_input as PublishInput | null)?.revision ?? null;
  return { ...approval, article_id: articleIdOf(approval), revision, publish_at, fixed_revision } as ArticleRequest;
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
