import { sql } from 'kysely';
import { now } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import type { Tables } from '../../db/tables.ts';
import type { Approval } from '../queries.ts';
import { readApprovals, selectApprovals } from '../queries.ts';

type Round = Pick<Approval, 'first_round' | 'position'>;

function selectRounds(store: Store, { first_round }: Pick<Round, 'first_round'>) {
  return selectApprovals(store).where('approvals.first_round', '=', first_round);
}

/** The first round of the subject's review, unless there is none or it has ended in an approval. */
export async function findOpenReview(
  { db }: Store,
  which: { kind: string; subject: string },
): Promise<string | undefined> {
  const requests = db
    .selectFrom('approvals')
    .select('first_round')
    .where((eb) => eb.and(which));
  const latest = await requests.orderBy('position', 'desc').limit(1).executeTakeFirst();
  if (!latest) return undefined;
  const approved = requests.where('first_round', '=', latest.first_round).where('state', '=', 'approved');
  return (await approved.executeTakeFirst()) ? undefined : latest.first_round;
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
