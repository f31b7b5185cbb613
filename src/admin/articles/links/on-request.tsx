// Fetching from a request's page.
import type { Child } from 'hono/jsx';
import type { Approval } from '../../../approvals/requests.ts';
import { obstacleToReject } from '../../../approvals/routes/progress.ts';
import { getFetchOffer } from '../../../blog/links/offer.ts';
import { type Fix, moveFix } from '../../../blog/links/typed-fix.ts';
import { asArticleRequest } from '../../../blog/publishing/requests/article-requests.ts';
import type { Review } from '../../../blog/review/review.ts';
import { noSuchPage } from '../../../web/failure.ts';
import { adminPaths } from '../../../web/paths.ts';
import { DECISION_FORM } from '../../approvals/decision-form.tsx';
import type { RequestPage } from '../../approvals/request-view.ts';
import type { AdminContext } from '../../layout/context.ts';
import type { Success } from '../../layout/success-notice.tsx';
import { fetchOnClick } from './fetch-click.ts';
import { FetchPanel } from './fetch-panel.tsx';

export async function fetchPanelOn(
  { c, approval, progress }: RequestPage,
  { article, revision }: Review,
): Promise<Child> {
  if (revision.number !== article.newest_revision) return undefined;
  const offer = await getFetchOffer(c.var.blog, c.var.person, revision);
  if (offer.amending === 'ends') return undefined;
  const form = obstacleToReject(progress, c.var.admin.id) ? undefined : DECISION_FORM;
  return <FetchPanel offer={offer} form={form} action={`${adminPaths.review(approval.id)}/amend`} />;
}

export async function fetchForRequest(c: AdminContext, approval: Approval): Promise<Success> {
  const { article_id, revision } = asArticleRequest(approval);
  if (revision === null) throw noSuchPage();
  return (await fetchOnClick(c, article_id, revision)).done;
}

export async function moveFixToRequest(
  c: AdminContext,
  fix: Fix,
  earlier: Approval,
  later: Approval,
): Promise<Fix | undefined> {
  const { article_id: id, revision: from } = asArticleRequest(earlier);
  const to = asArticleRequest(later).revision;
  return from && to ? moveFix(c.var.blog, c.var.person, fix, { id, from, to }) : undefined;
}
