import type { Selectable } from 'kysely';
import { sql } from 'kysely';
import { Refusal } from '../base/refusal.ts';
import { quote } from '../base/text.ts';
import type { Instant } from '../base/time.ts';
import { now } from '../base/time.ts';
import type { Store } from '../db/store.ts';
import type { Tables } from '../db/tables.ts';
import type { RequestKinds } from './kinds.ts';

type Row = Selectable<Tables['approvals']>;

/** A request for approval, with the names of those who asked and decided. */
export interface Approval extends Omit<Row, 'input' | 'fixed_input'> {
  input: unknown;
  fixed_input: unknown;
  admin_name: string;
  admin_email: string;
  token_name: string;
  decider_name: string | null;
  decider_email: string | null;
}

function isPending(now: Instant) {
  return sql<boolean>`(approvals.state = 'pending' and approvals.expires_at > ${now})`;
}

function isOfKinds(kinds: RequestKinds) {
  return kinds.size ? sql<boolean>`approvals.kind in (${sql.join([...kinds.keys()])})` : sql.lit(false);
}

function selectApprovals({ db }: Store) {
  return db
    .selectFrom('approvals')
    .innerJoin('user as asker', 'asker.id', 'approvals.admin_id')
    .innerJoin('tokens as t', 't.id', 'approvals.token_id')
    .leftJoin('user as decider', 'decider.id', 'approvals.decided_by')
    .selectAll('approvals')
    .select(['asker.name as admin_name', 'asker.email as admin_email', 't.name as token_name'])
    .select(['decider.name as decider_name', 'decider.email as decider_email']);
}

async function read(query: ReturnType<typeof selectApprovals>, now: Instant): Promise<Approval[]> {
  return (await query.execute()).map((row) => ({
    ...row,
    input: JSON.parse(row.input),
    fixed_input: JSON.parse(row.fixed_input ?? 'null'),
    state: row.state === 'pending' && row.expires_at <= now ? 'expired' : row.state,
  }));
}

export function noSuchApproval(id: string): Refusal {
  return new Refusal('request.missing', { id: quote(id) }, 'not_found');
}

export async function requireApproval(store: Store, kinds: RequestKinds, id: string): Promise<Approval> {
  const [approval] = /^\w+$/.test(id) ? await read(selectApprovals(store).where('approvals.id', '=', id), now()) : [];
  if (!approval || !kinds.has(approval.kind)) throw noSuchApproval(id);
  return approval;
}

export function findPending(store: Store, which: Pick<Row, 'kind' | 'subject'>, now: Instant): Promise<Approval[]> {
  return read(
    selectApprovals(store)
      .where((eb) => eb.and(which))
      .where(isPending(now)),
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
  return read(selectApprovals(store).where('approvals.position', 'in', latest), now);
}

export function findApprovals(
  store: Store,
  kinds: RequestKinds,
  { pending, before, limit }: { pending: boolean; before?: number; limit: number },
  now: Instant,
): Promise<Approval[]> {
  let query = selectApprovals(store)
    .where(isOfKinds(kinds))
    .where((eb) => (pending ? isPending(now) : eb.not(isPending(now))))
    .orderBy('approvals.position', 'desc')
    .limit(limit);
  if (before !== undefined) query = query.where('approvals.position', '<', before);
  return read(query, now);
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
  return read(query, now());
}

export async function findQueue({ db }: Store, kinds: RequestKinds, now: Instant): Promise<string[]> {
  const pending = db.selectFrom('approvals').select('id').where(isPending(now)).where(isOfKinds(kinds));
  return (await pending.orderBy('position').execute()).map(({ id }) => id);
}

export async function findToAnnounce(store: Store, kinds: RequestKinds, now: Instant): Promise<Approval | undefined> {
  const due = selectApprovals(store).where('approvals.announce_at', '<=', now).where(isOfKinds(kinds));
  return (await read(due.orderBy('approvals.announce_at').limit(1), now))[0];
}
