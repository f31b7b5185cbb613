import { type Insertable, sql } from 'kysely';
import type { Instant } from '../base/time.ts';
import type { Store } from '../db/store.ts';
import type { Tables } from '../db/tables.ts';
import type { Role } from './roles.ts';

export interface AuditEntry {
  id: number;
  at: Instant;
  article_id: number | null;
  actor: Tables['audit']['actor'];
  action: string;
  /** As it was at the time. Names can change and need not differ; emails do neither. */
  admin_name: string | null;
  admin_email: string | null;
  token_name: string | null;
  detail: Record<string, unknown>;
}

export type NewAuditEntry = Pick<
  Insertable<Tables['audit']>,
  'at' | 'actor' | 'admin_id' | 'token_id' | 'action' | 'article_id' | 'detail'
>;

/** Written as SQL, since the query builder would cost each passed call more than the insert does. */
export async function insertAuditEntries({ db }: Store, entries: NewAuditEntry[]): Promise<void> {
  const rows = entries.map(
    ({ at, actor, admin_id, token_id, action, article_id = null, detail }) =>
      sql`(${at}, ${actor}, ${admin_id}, (select name from "user" where id = ${admin_id}), ${token_id}, ${action}, ${article_id}, ${detail})`,
  );
  await sql`insert into audit (at, actor, admin_id, admin_name, token_id, action, article_id, detail) values ${sql.join(rows)}`.execute(
    db,
  );
}

export async function findTimeOfLatest({ db }: Store, action: string): Promise<Instant | undefined> {
  const latest = db.selectFrom('audit').select('at').where('action', '=', action).orderBy('id', 'desc').limit(1);
  return (await latest.executeTakeFirst())?.at;
}

/** The detail of the entry that names a link by its hash. It stays after the link's own row is deleted. */
export async function findEntryOfLink(
  { db }: Store,
  action: string,
  linkHash: string,
): Promise<Record<string, unknown> | undefined> {
  const row = await db
    .selectFrom('audit')
    .select('detail')
    .where('action', '=', action)
    .where('detail', 'like', `%"link_hash":"${linkHash}"%`)
    .executeTakeFirst();
  return row && JSON.parse(row.detail);
}

export interface AuditFilter {
  actor?: AuditEntry['actor'];
  admin_id?: string;
  token_id?: number;
  article_id?: number;
  action?: string;
}

export async function findAuditEntries(
  { db }: Store,
  filter: AuditFilter,
  before: number | undefined,
  limit: number,
): Promise<AuditEntry[]> {
  const rows = await db
    .selectFrom('audit as e')
    .leftJoin('user as u', 'u.id', 'e.admin_id')
    .leftJoin('tokens as t', 't.id', 'e.token_id')
    .select([
      'e.id',
      'e.article_id',
      'e.at',
      'e.actor',
      'e.action',
      'e.detail',
      'e.admin_name',
      'u.email as admin_email',
      't.name as token_name',
    ])
    .where((eb) =>
      eb.and(
        Object.entries(filter).flatMap(([name, value]) =>
          value === undefined ? [] : eb(`e.${name as keyof AuditFilter}`, '=', value),
        ),
      ),
    )
    .$if(before !== undefined, (query) => query.where('e.id', '<', before ?? 0))
    .orderBy('e.id', 'desc')
    .limit(limit)
    .execute();
  return rows.map((row) => ({ ...row, detail: JSON.parse(row.detail) }));
}

/** The entries after an id, or without one only the last. Writers take turns, so ids commit in order. */
export function findEntriesAfter(
  { db }: Store,
  id: number | undefined,
): Promise<Pick<AuditEntry, 'id' | 'article_id' | 'action'>[]> {
  const all = db.selectFrom('audit').select(['id', 'article_id', 'action']);
  const query =
    id === undefined ? all.orderBy('id', 'desc').limit(1) : all.where('id', '>', id).orderBy('id').limit(1000);
  return query.execute();
}

export function findAccess(
  { db }: Store,
  adminId: string,
): Promise<{ role: Role; disabled_at: Instant | null } | undefined> {
  return db.selectFrom('user').select(['role', 'disabled_at']).where('id', '=', adminId).executeTakeFirst();
}

export async function isRevoked({ db }: Store, tokenId: number): Promise<boolean> {
  const token = await db.selectFrom('tokens').select('revoked_at').where('id', '=', tokenId).executeTakeFirst();
  return !!token?.revoked_at;
}
