// A request to publish one fix.

import type { Writer } from '../../../audit/actor.ts';
import type { Store } from '../../../db/store.ts';
import { findFixedRevisions, findFixedText, isOutdatedFix } from '../../articles/fixes/queries.ts';
import type { Article } from '../../articles/queries/articles.ts';
import { type Revision, requireRevision } from '../../articles/queries/revisions.ts';
import { type ArticleRequest, articleSubject, asksForFix, fixSubject } from './article-requests.ts';
import { findRecentRequests } from './subject-queries.ts';

/**
 * A fix is the next round of its asker's review if it builds on what that asks for, or answers its rejection. An old fix
 * that is asked for again is meant to bring its text back, as any old revision is.
 */
export async function subjectToPublish(
  store: Store,
  asker: Writer,
  article: Article,
  revision: Revision,
): Promise<string> {
  const fixRequests = (await findRecentRequests(store, article.id)).filter(asksForFix);
  const same = fixRequests.find((request) => request.state === 'pending' && request.revision === revision.number);
  if (same) return same.subject;
  if (!(await findFixedText(store, article, revision))) return articleSubject(article.id);

  const included = await findFixedRevisions(store, revision);
  const earlier = fixRequests.find((request, index) => {
    const isLatestRound = fixRequests.findIndex(({ subject }) => subject === request.subject) === index;
    if (!isLatestRound || request.concluded_at || request.admin_id !== asker.adminId) return false;
    return request.state === 'rejected' || included.includes(request.revision ?? 0);
  });
  return earlier?.subject ?? fixSubject(article.id, revision.number);
}

/** Nothing for any other request. */
export async function findAskedFix(
  store: Store,
  article: Article,
  request: Pick<ArticleRequest, 'subject' | 'revision'>,
): Promise<Revision | undefined> {
  if (!asksForFix(request) || request.revision === null) return undefined;
  const revision = await requireRevision(store, article, request.revision);
  return revision.fix_of === null ? undefined : revision;
}

/** It can't be approved until someone has made it to the text that is live now. */
export async function findOutdatedFix(
  store: Store,
  article: Article,
  request: Pick<ArticleRequest, 'subject' | 'revision'>,
): Promise<Revision | undefined> {
  const fix = await findAskedFix(store, article, request);
  return fix && (await isOutdatedFix(store, article, fix)) ? fix : undefined;
}
