import type { Insertable, RawBuilder, Selectable } from 'kysely';
import { sql } from 'kysely';
import { Refusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import { compiledOnce } from '../../db/compiled.ts';
import type { Store } from '../../db/store.ts';
import type { Tables } from '../../db/tables.ts';
import type { Approval } from '../queries.ts';

export type Comment = Selectable<Tables['comments']> & {
  admin_name: string;
  admin_email: string;
  /** Set if an app wrote it. */
  token_name: string | null;
  resolver_name: string | null;
};

function selectComments({ db }: Store) {
  return db
    .selectFrom('comments as c')
    .innerJoin('user as u', 'u.id', 'c.admin_id')
    .leftJoin('tokens as t', 't.id', 'c.token_id')
    .leftJoin('user as resolver', 'resolver.id', 'c.resolved_by')
    .selectAll('c')
    .select([
      'u.name as admin_name',
      'u.email as admin_email',
      't.name as token_name',
      'resolver.name as resolver_name',
    ]);
}

const findComment = compiledOnce((store, id: string) => selectComments(store).where('c.id', '=', id));

export async function requireComment(store: Store, id: string): Promise<Comment> {
  const comment = /^\w+$/.test(id) && (await findComment(store, id));
  if (!comment) throw new Refusal('comment.missing', { id: quote(id) }, 'not_found');
  return comment;
}

/** Those on a request and on its earlier rounds, with their replies, oldest first. */
export function findComments(store: Store, { first_round, position }: Approval): Promise<Comment[]> {
  const rounds = store.db
    .selectFrom('approvals')
    .select('id')
    .where('first_round', '=', first_round)
    .where('position', '<=', position);
  return selectComments(store).where('c.approval_id', 'in', rounds).orderBy('c.position').execute();
}

/** What has come of a request's review so far. */
export interface ReviewSummary {
  /** On the request and on its earlier rounds. */
  openThreads: number;
  /** Those of them whose last word is neither an app's nor the asker's answer to someone else. */
  unansweredThreads: number;
  /** The id of the review's latest round, if that is another request. */
  laterRoundId: string | null;
}

export async function findReviewSummaries({ db }: Store, ids: string[]): Promise<(ReviewSummary & { id: string })[]> {
  if (!ids.length) return [];
  const countOpenThreads = (condition: RawBuilder<boolean>) => sql<number>`(
    select count(*) from approvals round join comments c on c.approval_id = round.id
    where round.first_round = a.first_round and round.position <= a.position
      and c.thread_id = c.id and c.resolved_at is null and ${condition})`;
  // Someone who reviews their own app's work has answered nothing by writing again.
  const isUnanswered = sql<boolean>`not coalesce((
    select reply.token_id is not null or (reply.admin_id = a.admin_id and c.admin_id <> a.admin_id)
    from comments reply where reply.approval_id = c.approval_id and reply.thread_id = c.id and reply.id <> c.id
    order by reply.position desc limit 1), false)`;
  const laterRoundId = sql<string | null>`(
    select id from approvals round where round.first_round = a.first_round and round.position > a.position
    order by round.position desc limit 1)`;
  return db
    .selectFrom('approvals as a')
    .select(['a.id', laterRoundId.as('laterRoundId'), countOpenThreads(sql.lit(true)).as('openThreads')])
    .select(countOpenThreads(isUnanswered).as('unansweredThreads'))
    .where('a.id', 'in', ids)
    .execute();
}

export async function insertComment({ db }: Store, comment: Insertable<Tables['comments']>): Promise<void> {
  await db.insertInto('comments').values(comment).execute();
}

export async function saveResolved(
  { db }: Store,
  id: string,
  resolved: Pick<Comment, 'resolved_by' | 'resolved_at'>,
): Promise<void> {
  await db.updateTable('comments').set(resolved).where('id', '=', id).execute();
}
