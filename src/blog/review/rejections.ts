import { findDecisions } from '../../approvals/queries.ts';
import type { Actor } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import type { Blog } from '../blog.ts';
import type { ArticleRequest } from '../publishing/article-requests.ts';
import { asArticleRequest } from '../publishing/article-requests.ts';

const REJECTIONS_RECALLED = 10;

/** A rejection stops counting only when that very revision is approved later, without a fix. */
function overrules(later: ArticleRequest, rejection: ArticleRequest): boolean {
  const isSameRevision = later.article_id === rejection.article_id && later.revision === rejection.revision;
  return later.state === 'approved' && !later.fixed_revision && isSameRevision;
}

/** The rejections of the same thing that still stand, the latest first. A text is recognised in any article. */
export async function listRejections(
  blog: Blog,
  actor: Actor,
  { kind, subject, fingerprint }: Pick<ArticleRequest, 'kind' | 'subject' | 'fingerprint'>,
): Promise<ArticleRequest[]> {
  authorize(actor, 'requests.read');
  const found = await findDecisions(blog, fingerprint ? { fingerprint } : { kind, subject }, REJECTIONS_RECALLED);
  const decisions = found.map(asArticleRequest);
  return decisions.filter(
    (decision, index) =>
      decision.state === 'rejected' && !decisions.slice(0, index).some((later) => overrules(later, decision)),
  );
}
