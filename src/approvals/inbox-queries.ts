import { sql } from 'kysely';
import type { Instant } from '../base/time.ts';
import type { Store } from '../db/store.ts';
import type { RequestKinds } from './kinds.ts';
import type { Approval } from './queries.ts';
import { isOfKinds, isPending, OLDEST_PENDING_FIRST } from './queries.ts';
import type { Routed } from './routes/progress.ts';

/** Only a kind that has due times gets its input. */
export type PendingOutline = Routed & Pick<Approval, 'id' | 'kind' | 'subject' | 'input'>;

/** Oldest first. Every admin page needs these for its menu, so it reads no more than decides whose turn it is, and when. */
export async function findPendingOutlines({ db }: Store, kinds: RequestKinds, now: Instant): Promise<PendingOutline[]> {
  const kindsWithDueTimes = new Map([...kinds].filter(([, kind]) => kind.dueTimes));
  const rows = await db
    .selectFrom('approvals')
    .select(['id', 'kind', 'subject', 'route', 'admin_id', 'fixer_ids', 'co_asker_ids'])
    .select(sql<string>`case when ${isOfKinds(kindsWithDueTimes)} then input else 'null' end`.as('input'))
    .where(isPending(now))
    .where(isOfKinds(kinds))
    .orderBy(OLDEST_PENDING_FIRST)
    .execute();
  return rows.map((row) => ({
    ...row,
    input: JSON.parse(row.input),
    route: JSON.parse(row.route),
    fixer_ids: JSON.parse(row.fixer_ids),
    co_asker_ids: JSON.parse(row.co_asker_ids),
  }));
}
