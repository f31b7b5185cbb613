import type { Tool } from '@modelcontextprotocol/client';
import type { Selectable, Updateable } from 'kysely';
import type { Approval } from '../../approvals/queries.ts';
import { readApprovals, selectApprovals } from '../../approvals/queries.ts';
import { type Instant, now } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import type { CallStage } from '../../db/tables/gateway.ts';
import type { Tables } from '../../db/tables.ts';

export type Outcome = 'running' | 'succeeded' | 'failed' | 'unknown';

export type CallRow = Omit<Selectable<Tables['calls']>, 'definition'> & {
  outcome: Outcome | null;
  decided_at: Instant | null;
};

function selectCalls({ db }: Store) {
  return db
    .selectFrom('calls')
    .innerJoin('approvals', 'approvals.id', 'calls.approval_id')
    .select(['approval_id', 'stage', 'changed_at', 'runner', 'lease_until', 'problem', 'collected_at'])
    .select(['outcome', 'decided_at'])
    .$castTo<CallRow>();
}

export async function insertCall({ db }: Store, approval_id: string, tool: Tool, changed_at: Instant): Promise<void> {
  await db
    .insertInto('calls')
    .values({ approval_id, definition: JSON.stringify(tool), stage: 'held', changed_at })
    .execute();
}

export function requireCall(store: Store, id: string): Promise<CallRow> {
  return selectCalls(store).where('approval_id', '=', id).executeTakeFirstOrThrow();
}

/** Oldest first. */
export function findCallsIn(store: Store, stages: CallStage[]): Promise<CallRow[]> {
  return selectCalls(store).where('stage', 'in', stages).orderBy('changed_at').execute();
}

export async function updateCall({ db }: Store, id: string, changes: Updateable<Tables['calls']>): Promise<void> {
  await db.updateTable('calls').set(changes).where('approval_id', '=', id).execute();
}

export async function requireDefinition({ db }: Store, id: string): Promise<Tool> {
  const row = await db.selectFrom('calls').select('definition').where('approval_id', '=', id).executeTakeFirstOrThrow();
  return JSON.parse(row.definition);
}

/** The latest approved request for the same call before this one. */
export async function findEarlierRun({ db }: Store, subject: string, before: number): Promise<string | undefined> {
  const row = await db
    .selectFrom('approvals')
    .select('id')
    .where('subject', '=', subject)
    .where('position', '<', before)
    .where('state', '=', 'approved')
    .orderBy('position', 'desc')
    .limit(1)
    .executeTakeFirst();
  return row?.id;
}

export async function insertResult({ db }: Store, row: Tables['call_results']): Promise<void> {
  await db.insertInto('call_results').values(row).execute();
}

export async function findResult({ db }: Store, id: string, since: Instant): Promise<string | undefined> {
  const query = db.selectFrom('call_results').select('result').where('approval_id', '=', id);
  return (await query.where('created_at', '>', since).executeTakeFirst())?.result;
}

export async function hasResultsBefore({ db }: Store, time: Instant): Promise<boolean> {
  const query = db.selectFrom('call_results').select('approval_id').where('created_at', '<=', time);
  return !!(await query.limit(1).executeTakeFirst());
}

export async function deleteResultsBefore({ db }: Store, time: Instant): Promise<void> {
  await db.deleteFrom('call_results').where('created_at', '<=', time).execute();
}

/** Those that wait to be tried again, and those whose outcome has been unknown since that time. The latest first. */
export function findUnsettled(store: Store, since: Instant, limit: number): Promise<Approval[]> {
  const query = selectApprovals(store)
    .innerJoin('calls', 'calls.approval_id', 'approvals.id')
    .where('calls.stage', 'in', ['unsent', 'ended'])
    .where('calls.changed_at', '>', since)
    .where((eb) => eb('calls.stage', '=', 'unsent').or('approvals.outcome', '=', 'unknown'));
  return readApprovals(query.orderBy('calls.changed_at', 'desc').limit(limit), now());
}

/** Of the approved calls whose end no app has been told of, since that time. */
export async function findUncollectedSubjects({ db }: Store, since: Instant): Promise<Set<string>> {
  const rows = await db
    .selectFrom('calls')
    .innerJoin('approvals', 'approvals.id', 'calls.approval_id')
    .select('subject')
    .where('stage', 'in', ['queued', 'sent', 'unsent', 'ended'])
    .where('changed_at', '>', since)
    .where('collected_at', 'is', null)
    .execute();
  return new Set(rows.map(({ subject }) => subject));
}
