import { type Insertable, type Selectable, sql } from 'kysely';
import { sha256 } from '../base/secrets.ts';
import { lookup } from '../blog/store/lookup.ts';
import type { Store } from '../db/store.ts';
import type { EndReason, PublishOutcome } from '../db/tables/approvals.ts';
import type { Instant, Tables } from '../db/tables.ts';

type Row = Selectable<Tables['approvals']>;

export interface Approval extends Row {
  admin_name: string;
  admin_email: string;
  token_name: string;
  decider_name: string | null;
  decider_email: string | null;
  /** The article's present schedule, which goes ahead whether or not this request is decided. */
  scheduled_revision: number | null;
  scheduled_at: Instant | null;
}

export type Asked = Pick<Row, 'article_id' | 'action' | 'revision' | 'publish_at'>;

/** White space and private notes make no other text. Changing this needs a migration. */
export function hashBody(body: string): string {
  // Only up to the last closing, so that the search for each one succeeds and the time stays linear.
  const closed = body.lastIndexOf('-->') + '-->'.length;
  const withoutComments = body.slice(0, closed).replace(/<!--.*?-->/gs, '') + body.slice(closed);
  return sha256(withoutComments.replace(/^\[[^\]\n]{0,100}\]:[ \t]*(?:#|<>)[ \t]*["'(].*|\s+/gm, ''));
}

function isPending(now: Instant) {
  return sql<boolean>`(approvals.state = 'pending' and approvals.expires_at > ${now})`;
}

function selectApprovals({ db }: Store) {
  return db
    .selectFrom('approvals')
    .leftJoin('articles as a', 'a.id', 'approvals.article_id')
    .innerJoin('user as asker', 'asker.id', 'approvals.admin_id')
    .innerJoin('tokens as t', 't.id', 'approvals.token_id')
    .leftJoin('user as decider', 'decider.id', 'approvals.decided_by')
    .selectAll('approvals')
    .select(['asker.name as admin_name', 'asker.email as admin_email', 't.name as token_name'])
    .select(['decider.name as decider_name', 'decider.email as decider_email'])
    .select(['a.scheduled_revision', 'a.scheduled_at']);
}

function asOf(now: Instant, row: Approval): Approval {
  return row.state === 'pending' && row.expires_at <= now ? { ...row, state: 'expired' } : row;
}

async function read(query: ReturnType<typeof selectApprovals>, now: Instant): Promise<Approval[]> {
  return (await query.execute()).map((row) => asOf(now, row));
}

export async function findApproval(store: Store, id: string, now: Instant): Promise<Approval | undefined> {
  return (await read(selectApprovals(store).where('approvals.id', '=', id), now))[0];
}

export async function findPendingTwin(store: Store, asked: Asked, now: Instant): Promise<Approval | undefined> {
  const pending = await read(
    selectApprovals(store).where('approvals.article_id', '=', asked.article_id).where(isPending(now)),
    now,
  );
  return pending.find(
    ({ action, revision, publish_at }) =>
      action === asked.action && revision === asked.revision && publish_at === asked.publish_at,
  );
}

// SQLite plans a query again each time that its limit is bound as a parameter.
const latestOfArticle = lookup((store, articleId: number) =>
  selectApprovals(store)
    .where('approvals.article_id', '=', articleId)
    .orderBy('approvals.position', 'desc')
    .limit(sql.lit(1)),
);

export async function findLatestApproval(store: Store, articleId: number, now: Instant): Promise<Approval | undefined> {
  const row = await latestOfArticle(store, articleId);
  return row && asOf(now, row);
}

export async function findLatestApprovals(store: Store, articleIds: number[], now: Instant): Promise<Approval[]> {
  if (!articleIds.length) return [];
  const latest = store.db
    .selectFrom('approvals')
    .select(({ fn }) => fn.max('position').as('position'))
    .where('article_id', 'in', articleIds)
    .groupBy('article_id');
  return read(selectApprovals(store).where('approvals.position', 'in', latest), now);
}

export function findApprovals(
  store: Store,
  { pending, before, limit }: { pending: boolean; before?: number; limit: number },
  now: Instant,
): Promise<Approval[]> {
  let query = selectApprovals(store)
    .where((eb) => (pending ? isPending(now) : eb.not(isPending(now))))
    .orderBy('approvals.position', 'desc')
    .limit(limit);
  if (before !== undefined) query = query.where('approvals.position', '<', before);
  return read(query, now);
}

export async function countPending({ db }: Store, now: Instant, tokenId?: number): Promise<number> {
  const query = db
    .selectFrom('approvals')
    .select(sql<number>`count(*)`.as('count'))
    .where(isPending(now))
    .$if(!!tokenId, (own) => own.where('token_id', '=', tokenId ?? 0));
  return (await query.executeTakeFirstOrThrow()).count;
}

export async function insertApproval({ db }: Store, approval: Insertable<Tables['approvals']>): Promise<void> {
  await db.insertInto('approvals').values(approval).execute();
}

export async function saveDecision(
  { db }: Store,
  id: string,
  decision: Pick<Row, 'state' | 'note' | 'decided_by' | 'decided_at' | 'fixed_revision'>,
): Promise<void> {
  await db.updateTable('approvals').set(decision).where('id', '=', id).execute();
}

export async function supersedePending(
  store: Store,
  which: Partial<Pick<Row, 'article_id' | 'action' | 'revision' | 'token_id' | 'admin_id'>>,
  reason: EndReason,
  now: Instant,
): Promise<void> {
  await expireOverdue(store, now);
  await store.db
    .updateTable('approvals')
    .set({ state: 'superseded', reason, decided_at: now })
    .where((eb) => eb.and({ ...which, state: 'pending' }))
    .execute();
}

function isOverdue(now: Instant) {
  return sql<boolean>`(state = 'pending' and expires_at <= ${now})`;
}

export async function hasOverdue({ db }: Store, now: Instant): Promise<boolean> {
  return !!(await db.selectFrom('approvals').select('id').where(isOverdue(now)).limit(1).executeTakeFirst());
}

/** Stored, so that setting the clock back revives nothing. */
export async function expireOverdue({ db }: Store, now: Instant): Promise<void> {
  await db.updateTable('approvals').set({ state: 'expired' }).where(isOverdue(now)).execute();
}

export async function saveOutcome(
  { db }: Store,
  which: Pick<Row, 'id'> | { article_id: number; outcome: 'scheduled' },
  outcome: PublishOutcome,
  outcome_at: Instant,
): Promise<void> {
  await db
    .updateTable('approvals')
    .set({ outcome, outcome_at })
    .where((eb) => eb.and(which))
    .execute();
}

/** The decisions on one text, or on one action for one article, the latest first. */
export function findDecisions(
  store: Store,
  which: { body_hash: string } | Pick<Row, 'article_id' | 'action'>,
  limit: number,
): Promise<Approval[]> {
  const ids = store.db
    .selectFrom('approvals')
    .select('id')
    .where((eb) => eb.and(which));
  return selectApprovals(store)
    .where('approvals.id', 'in', ids)
    .where('approvals.state', 'in', ['approved', 'rejected'])
    .orderBy('approvals.decided_at', 'desc')
    .orderBy('approvals.position', 'desc')
    .limit(limit)
    .execute();
}

/** The pending requests, oldest first. */
export async function findQueue({ db }: Store, now: Instant): Promise<string[]> {
  return (await db.selectFrom('approvals').select('id').where(isPending(now)).orderBy('position').execute()).map(
    ({ id }) => id,
  );
}

export async function findToAnnounce(store: Store, now: Instant): Promise<Approval | undefined> {
  return (
    await read(
      selectApprovals(store).where('approvals.announce_at', '<=', now).orderBy('approvals.announce_at').limit(1),
      now,
    )
  )[0];
}

/** Gives whether it was still as read. Of processes that race, one gets true. */
export async function moveAnnouncement(
  { db }: Store,
  { id, announce_at }: Pick<Row, 'id' | 'announce_at'>,
  to: Instant | null,
): Promise<boolean> {
  const update = db
    .updateTable('approvals')
    .set({ announce_at: to })
    .where('id', '=', id)
    .where('announce_at', '=', announce_at);
  return (await update.returning('id').execute()).length > 0;
}
