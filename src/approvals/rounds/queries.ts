import { sql } from 'kysely';
import type { Instant } from '../../base/time.ts';
import { now } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import type { Tables } from '../../db/tables.ts';
import type { RequestKinds } from '../kinds.ts';
import type { Approval } from '../queries.ts';
import { isOfKinds, readApprovals, selectApprovals } from '../queries.ts';

type Round = Pick<Approval, 'first_round' | 'position'>;

function selectRounds(store: Store, { first_round }: Pick<Round, 'first_round'>) {
  return selectApprovals(store).where('approvals.first_round', '=', first_round);
}

/** The latest request for this kind and subject, unless its review has concluded. */
export async function findOpenRound(
  store: Store,
  which: Pick<Approval, 'kind' | 'subject'>,
): Promise<Approval | undefined> {
  const latest = selectApprovals(store)
    .where((eb) => eb.and(which))
    .orderBy('approvals.position', 'desc')
    .limit(1);
  return (await readApprovals(latest, now())).find(({ concluded_at }) => !concluded_at);
}

/** A round that is still pending has a decision of its own ahead. */
export async function concludeReview({ db }: Store, { first_round }: Round, concluded_at: Instant): Promise<void> {
  await db
    .updateTable('approvals')
    .set({ concluded_at })
    .where('first_round', '=', first_round)
    .where('state', '!=', 'pending')
    .execute();
}

/** What someone else has rejected of this person's requests, and nobody has asked for again. The latest first. */
export function findReturned(store: Store, kinds: RequestKinds, adminId: string, since: Instant): Promise<Approval[]> {
  const laterRound = sql<boolean>`exists (
    select 1 from approvals later where later.first_round = approvals.first_round and later.position > approvals.position)`;
  const query = selectApprovals(store)
    .where('approvals.admin_id', '=', adminId)
    .where('approvals.state', '=', 'rejected')
    .where('approvals.decided_by', '!=', adminId)
    .where('approvals.decided_at', '>', since)
    .where('approvals.concluded_at', 'is', null)
    .where(isOfKinds(kinds))
    .where((eb) => eb.not(laterRound));
  return readApprovals(query.orderBy('approvals.decided_at', 'desc'), now());
}

export async function countEarlierRounds({ db }: Store, { first_round, position }: Round): Promise<number> {
  const query = db
    .selectFrom('approvals')
    .select(sql<number>`count(*)`.as('count'))
    .where('first_round', '=', first_round)
    .where('position', '<', position);
  return (await query.executeTakeFirstOrThrow()).count;
}

/** The latest first. */
export function findEarlierRounds(store: Store, round: Round, limit: number): Promise<Approval[]> {
  const earlier = selectRounds(store, round).where('approvals.position', '<', round.position);
  return readApprovals(earlier.orderBy('approvals.position', 'desc').limit(limit), now());
}

export async function findLatestRound(store: Store, round: Approval): Promise<Approval> {
  const [latest] = await readApprovals(
    selectRounds(store, round).orderBy('approvals.position', 'desc').limit(1),
    now(),
  );
  return latest ?? round;
}

export async function saveView({ db }: Store, view: Tables['request_views']): Promise<void> {
  await db
    .insertInto('request_views')
    .values(view)
    .onConflict((conflict) => conflict.columns(['approval_id', 'admin_id']).doUpdateSet(view))
    .execute();
}

/** Of the earlier rounds, the one that this person was shown last. */
export function findLatestView(
  { db }: Store,
  round: Round,
  adminId: string,
): Promise<Tables['request_views'] | undefined> {
  return db
    .selectFrom('request_views as v')
    .innerJoin('approvals as a', 'a.id', 'v.approval_id')
    .selectAll('v')
    .where('a.first_round', '=', round.first_round)
    .where('a.position', '<', round.position)
    .where('v.admin_id', '=', adminId)
    .orderBy('a.position', 'desc')
    .limit(1)
    .executeTakeFirst();
}
