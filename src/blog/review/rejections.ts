import { findDecisions } from '../../approvals/queries.ts';
import type { Actor } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { hashBody } from '../../db/formats/body-hash.ts';
import type { Store } from '../../db/store.ts';
import { findFixedRevisions } from '../articles/fixes/queries.ts';
import type { Revision } from '../articles/queries/revisions.ts';
import type { Blog } from '../blog.ts';
import type { ArticleRequest } from '../publishing/requests/article-requests.ts';
import { asArticleRequest, BATCH_ACTION } from '../publishing/requests/article-requests.ts';
import { findRecentRequests, findRequestsNaming } from '../publishing/requests/subject-queries.ts';

const REJECTIONS_RECALLED = 10;

/** A rejection stops counting only when that very revision is approved later, without a fix. */
function overrules(later: ArticleRequest, rejection: ArticleRequest): boolean {
  const isSameRevision = later.article_id === rejection.article_id && later.revision === rejection.revision;
  return later.state === 'approved' && !later.fixed_revision && isSameRevision;
}

function standing(decisions: ArticleRequest[]): ArticleRequest[] {
  return decisions.filter(
    (decision, index) =>
      decision.state === 'rejected' && !decisions.slice(0, index).some((later) => overrules(later, decision)),
  );
}

export type Rejection = ArticleRequest & { isOfEarlierFix?: boolean };

/** A rejection from before this revision was made has been answered by it. */
async function findRejectedSince(store: Store, revision: Revision): Promise<Rejection[]> {
  const included = (await findFixedRevisions(store, revision)).slice(0, -1);
  const recent = included.length ? await findRecentRequests(store, revision.article_id) : [];
  return standing(recent.filter((request) => included.includes(request.revision ?? 0)))
    .filter(({ decided_at, fixed_revision }) => (decided_at ?? '') > revision.created_at && !fixed_revision)
    .map((rejection) => ({ ...rejection, isOfEarlierFix: true }));
}

/** Those of its text, of requests for many articles that named this very revision or left it out, and of fixes in it. */
export async function findRejectionsOf(store: Store, revision: Revision): Promise<Rejection[]> {
  const { article_id, number, body } = revision;
  const single = await findDecisions(store, { fingerprint: hashBody(body) }, REJECTIONS_RECALLED);
  const batches = (await findRequestsNaming(store, article_id, number)).filter(({ kind }) => kind === BATCH_ACTION);
  const decisions = [...single.map(asArticleRequest), ...batches];
  const own = standing(decisions.sort((a, b) => (b.decided_at ?? '').localeCompare(a.decided_at ?? '')));
  const ofFixes = await findRejectedSince(store, revision);
  return [...own, ...ofFixes.filter(({ id }) => !own.some((other) => other.id === id))];
}

/** The rejections of the same thing that still stand, the latest first. A text is recognised in any article. */
export async function listRejections(
  blog: Blog,
  actor: Actor,
  { kind, subject, fingerprint }: Pick<ArticleRequest, 'kind' | 'subject' | 'fingerprint'>,
): Promise<ArticleRequest[]> {
  authorize(actor, 'requests.read');
  const found = await findDecisions(blog, fingerprint ? { fingerprint } : { kind, subject }, REJECTIONS_RECALLED);
  return standing(found.map(asArticleRequest));
}
