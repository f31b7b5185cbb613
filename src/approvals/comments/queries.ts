import type { Insertable, Selectable } from 'kysely';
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

function roundsUpTo({ db }: Store, { first_round, position }: Approval) {
  return db
    .selectFrom('approvals')
    .select('id')
    .where('first_round', '=', first_round)
    .where('position', '<=', position);
}

const findComment = compiledOnce((store, id: string) => selectComments(store).where('c.id', '=', id));

export async function requireComment(store: Store, id: string): Promise<Comment> {
  const comment = /^\w+$/.test(id) && (await findComment(store, id));
  if (!comment) throw new Refusal('comment.missing', { id: quote(id) }, 'not_found');
  return comment;
}

/** Those on a request and on its earlier rounds, with their replies, oldest first. */
export function findComments(store: Store, approval: Approval): Promise<Comment[]> {
  return selectComments(store)
    .where('c.approval_id', 'in', roundsUpTo(store, approval))
    .orderBy('c.position')
    .execute();
}

export async function countOpenThreads(store: Store, approval: Approval): Promise<number> {
  const query = store.db
    .selectFrom('comments')
    .select(sql<number>`count(*)`.as('count'))
    .where('approval_id', 'in', roundsUpTo(store, approval))
    .whereRef('thread_id', '=', 'id')
    .where('resolved_at', 'is', null);
  return (await query.executeTakeFirstOrThrow()).count;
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
