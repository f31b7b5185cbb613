import type { InferResult, RawBuilder, Selectable } from 'kysely';
import { sql } from 'kysely';
import { message } from '../base/message.ts';
import { Refusal } from '../base/refusal.ts';
import { quote } from '../base/text.ts';
import type { Instant } from '../base/time.ts';
import { now } from '../base/time.ts';
import { compiledOnce } from '../db/compiled.ts';
import type { Store } from '../db/store.ts';
import type { ApprovalState } from '../db/tables/approvals.ts';
import type { Tables } from '../db/tables.ts';
import type { RequestKinds } from './kinds.ts';
import type { Route } from './routes/route.ts';

type Row = Selectable<Tables['approvals']>;

/** A request for approval, with the names of those who asked and decided. */
export interface Approval extends Omit<Row, 'input' | 'fixed_input' | 'route' | 'fixer_ids' | 'co_asker_ids'> {
  input: unknown;
  fixed_input: unknown;
  route: Route;
  fixer_ids: string[];
  co_asker_ids: string[];
  admin_name: string;
  admin_email: string;
  token_name: string | null;
  decider_name: string | null;
  decider_email: string | null;
}

export function isPending(now: Instant) {
  return sql<boolean>`(approvals.state = 'pending' and approvals.expires_at > ${now})`;
}

export function isOverdue(now: Instant) {
  return sql<boolean>`(approvals.state = 'pending' and approvals.expires_at <= ${now})`;
}

/** Every request lasts equally long. Ordered by `position` alone, SQLite would pass over the index and read them all. */
export const OLDEST_PENDING_FIRST = sql`approvals.expires_at, approvals.position`;

export function isOfKinds(kinds: RequestKinds) {
  return kinds.size ? sql<boolean>`approvals.kind in (${sql.join([...kinds.keys()])})` : sql.lit(false);
}

export function selectApprovals({ db }: Store) {
  return db
    .selectFrom('approvals')
    .innerJoin('user as asker', 'asker.id', 'approvals.admin_id')
    .leftJoin('tokens as t', 't.id', 'approvals.token_id')
    .leftJoin('user as decider', 'decider.id', 'approvals.decided_by')
    .selectAll('approvals')
    .select(['asker.name as admin_name', 'asker.email as admin_email', 't.name as token_name'])
    .select(['decider.name as decider_name', 'decider.email as decider_email']);
}

type ApprovalQuery = ReturnType<typeof selectApprovals>;

export function toApproval(row: InferResult<ApprovalQuery>[number], now: Instant): Approval {
  return {
    ...row,
    input: JSON.parse(row.input),
    fixed_input: JSON.parse(row.fixed_input ?? 'null'),
    route: JSON.parse(row.route),
    fixer_ids: JSON.parse(row.fixer_ids),
    co_asker_ids: JSON.parse(row.co_asker_ids),
    state: row.state === 'pending' && row.expires_at <= now ? 'expired' : row.state,
  };
}

export async function readApprovals(query: ApprovalQuery, now: Instant): Promise<Approval[]> {
  return (await query.execute()).map((row) => toApproval(row, now));
}

const findApprovalRow = compiledOnce((store, id: string) => selectApprovals(store).where('approvals.id', '=', id));

export function noSuchApproval(id: string): Refusal {
  return new Refusal('request.missing', { id: quote(id) }, 'not_found');
}

export async function requireApproval(store: Store, kinds: RequestKinds, id: string): Promise<Approval> {
  const row = /^\w+$/.test(id) && (await findApprovalRow(store, id));
  if (!row || !kinds.has(row.kind)) throw noSuchApproval(id);
  return toApproval(row, now());
}

export async function requirePending(store: Store, kinds: RequestKinds, id: string): Promise<Approval> {
  const approval = await requireApproval(store, kinds, id);
  if (approval.state === 'pending') return approval;
  throw new Refusal('request.not_pending', { state: message(`state.${approval.state}`, {}) }, 'conflict');
}

/** Oldest first. */
export function findPending(
  store: Store,
  which: Partial<Pick<Row, 'kind' | 'subject'>>,
  now: Instant,
): Promise<Approval[]> {
  return readApprovals(
    selectApprovals(store)
      .where((eb) => eb.and(which))
      .where(isPending(now))
      .orderBy(OLDEST_PENDING_FIRST),
    now,
  );
}

/** The latest request about each subject that has one. */
export async function findLatestApprovals(store: Store, subjects: string[], now: Instant): Promise<Approval[]> {
  if (!subjects.length) return [];
  const latest = store.db
    .selectFrom('approvals')
    .select(({ fn }) => fn.max('position').as('position'))
    .where('subject', 'in', subjects)
    .groupBy('subject');
  return readApprovals(selectApprovals(store).where('approvals.position', 'in', latest), now);
}

export interface ApprovalFilter {
  /** `ended` is any state but `pending`. */
  state?: ApprovalState | 'ended';
  askerId?: string;
}

/** A request has to meet one of these. */
type Alternatives = RawBuilder<boolean>[];

function hasState(state: ApprovalFilter['state'], now: Instant): Alternatives {
  if (!state) return [sql.lit(true)];
  if (state === 'pending') return [isPending(now)];
  if (state === 'ended') return [sql`not ${isPending(now)}`];
  const isStored = sql<boolean>`approvals.state = ${state}`;
  // In this order, so that one which is stored as expired between the two queries is not missed.
  return state === 'expired' ? [isOverdue(now), isStored] : [isStored];
}

function isAskedBy(adminId: string | undefined): Alternatives {
  if (!adminId) return [sql.lit(true)];
  // The first half is spelled as the index `approvals_co_asked` is, or that would go unused.
  const isCoAsker = sql<boolean>`co_asker_ids <> '[]' and co_asker_ids like ${`%"${adminId}"%`}`;
  return [sql`approvals.admin_id = ${adminId}`, isCoAsker];
}

/** The latest first. Each alternative has a query of its own: with `or`, no index would keep it from reading them all. */
export async function findApprovals(
  store: Store,
  kinds: RequestKinds,
  { state, askerId, before, limit }: ApprovalFilter & { before?: number; limit: number },
  now: Instant,
): Promise<Approval[]> {
  let query = selectApprovals(store).where(isOfKinds(kinds)).orderBy('approvals.position', 'desc').limit(limit);
  if (before !== undefined) query = query.where('approvals.position', '<', before);
  const found = new Map<string, Approval>();
  for (const byState of hasState(state, now)) {
    for (const byAsker of isAskedBy(askerId)) {
      const some = await readApprovals(query.where(byState).where(byAsker), now);
      for (const approval of some) found.set(approval.id, approval);
    }
  }
  return [...found.values()].sort((one, other) => other.position - one.position).slice(0, limit);
}

export async function findApprovalsById(store: Store, ids: string[]): Promise<Approval[]> {
  return ids.length ? readApprovals(selectApprovals(store).where('approvals.id', 'in', ids), now()) : [];
}

export async function countPendingOfToken({ db }: Store, tokenId: number, now: Instant): Promise<number> {
  const query = db
    .selectFrom('approvals')
    .select(sql<number>`count(*)`.as('count'))
    .where(isPending(now))
    .where('token_id', '=', tokenId);
  return (await query.executeTakeFirstOrThrow()).count;
}

/** The approved and rejected requests for the same thing, the latest first. */
export function findDecisions(
  store: Store,
  which: { fingerprint: string } | Pick<Row, 'kind' | 'subject'>,
  limit: number,
): Promise<Approval[]> {
  const query = selectApprovals(store)
    .where((eb) => eb.and(which))
    .where('approvals.state', 'in', ['approved', 'rejected'])
    .orderBy('approvals.decided_at', 'desc')
    .orderBy('approvals.position', 'desc')
    .limit(limit);
  return readApprovals(query, now());
}
