// Finds an article's requests under all their subjects: its own, those of its fixes, and those that name many articles.

import { type Approval, readApprovals, selectApprovals, toApproval } from '../../../approvals/queries.ts';
import { now } from '../../../base/time.ts';
import { rowsCompiledOnce } from '../../../db/compiled.ts';
import type { Store } from '../../../db/store.ts';
import { type ArticleRequest, articleSubject, requestsAbout } from './article-requests.ts';

const REQUESTS_SEARCHED = 20;

export async function addSubject({ db }: Store, article_id: number, subject: string): Promise<void> {
  if (subject === articleSubject(article_id)) return;
  await db
    .insertInto('article_subjects')
    .values({ article_id, subject })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

function selectSubjects({ db }: Store, articleId: number) {
  return db.selectFrom('article_subjects').select('subject').where('article_id', '=', articleId);
}

/** Its own subject, and those of its fixes. */
export async function findSingleSubjects(store: Store, articleId: number): Promise<string[]> {
  const rows = await selectSubjects(store, articleId).where('subject', 'like', 'fix:%').execute();
  return [articleSubject(articleId), ...rows.map(({ subject }) => subject)];
}

function selectAbout(store: Store, articleId: number) {
  const subjects = selectSubjects(store, articleId).unionAll(
    store.db.selectNoFrom((eb) => eb.val(articleSubject(articleId)).as('subject')),
  );
  return selectApprovals(store).where('approvals.subject', 'in', subjects);
}

/** Oldest first. */
export async function findPendingAbout(store: Store, articleId: number): Promise<ArticleRequest[]> {
  const query = selectAbout(store, articleId).where('approvals.state', '=', 'pending').orderBy('approvals.position');
  const requests = (await readApprovals(query, now())).flatMap((approval) => requestsAbout(approval, articleId));
  return requests.filter(({ state }) => state === 'pending');
}

/** The latest first. */
export async function findRecentRequests(store: Store, articleId: number): Promise<ArticleRequest[]> {
  const query = selectAbout(store, articleId).orderBy('approvals.position', 'desc').limit(REQUESTS_SEARCHED);
  return (await readApprovals(query, now())).flatMap((approval) => requestsAbout(approval, articleId));
}

export async function findRequestsNaming(store: Store, articleId: number, number: number): Promise<ArticleRequest[]> {
  return (await findRecentRequests(store, articleId)).filter(({ revision }) => revision === number);
}

/** For each article, the latest request under its own subject, and the latest under another. The latest first. */
function selectLatestOfEach(store: Store, ownSubjects: string[], articleIds: number[]) {
  const own = store.db
    .selectFrom('approvals')
    .select(({ fn }) => fn.max('position').as('position'))
    .where('subject', 'in', ownSubjects)
    .groupBy('subject');
  const others = store.db
    .selectFrom('article_subjects as s')
    .innerJoin('approvals', 'approvals.subject', 's.subject')
    .select(({ fn }) => fn.max('position').as('position'))
    .where('s.article_id', 'in', articleIds)
    .groupBy('s.article_id');
  return selectApprovals(store)
    .where('approvals.position', 'in', own.unionAll(others))
    .orderBy('approvals.position', 'desc');
}

const findLatestOfOne = rowsCompiledOnce((store, ownSubject: string, articleId: number) =>
  selectLatestOfEach(store, [ownSubject], [articleId]),
);

async function findLatestOfEach(store: Store, articleIds: number[]): Promise<Approval[]> {
  const [first] = articleIds;
  if (first === undefined) return [];
  const rows = await (articleIds.length === 1
    ? findLatestOfOne(store, articleSubject(first), first)
    : selectLatestOfEach(store, articleIds.map(articleSubject), articleIds).execute());
  return rows.map((row) => toApproval(row, now()));
}

/** By article id. A review that is still under way comes before a later request that has ended. */
export async function findLatestRequests(store: Store, articleIds: number[]): Promise<Map<number, ArticleRequest>> {
  const approvals = await findLatestOfEach(store, articleIds);
  const latest = new Map<number, ArticleRequest>();
  for (const id of articleIds) {
    const requests = approvals.flatMap((approval) => requestsAbout(approval, id));
    const chosen = requests.find(isUnderWay) ?? requests[0];
    if (chosen) latest.set(id, chosen);
  }
  return latest;
}

function isUnderWay({ state, concluded_at }: ArticleRequest): boolean {
  return state === 'pending' || (state === 'rejected' && !concluded_at);
}
