import type { Insertable } from 'kysely';
import type { Store } from './store.ts';
import type { Instant, Tables } from './tables.ts';

export interface AuditEntry {
  at: Instant;
  actor: Tables['audit']['actor'];
  action: string;
  admin_name: string | null;
  token_name: string | null;
  detail: Record<string, unknown>;
}

export async function insertAuditEntry({ db }: Store, entry: Insertable<Tables['audit']>): Promise<void> {
  await db.insertInto('audit').values(entry).execute();
}

export async function findAuditEntries({ db }: Store, articleId: number, limit: number): Promise<AuditEntry[]> {
  const rows = await db
    .selectFrom('audit as e')
    .leftJoin('user as u', 'u.id', 'e.admin_id')
    .leftJoin('tokens as t', 't.id', 'e.token_id')
    .select(['e.at', 'e.actor', 'e.action', 'e.detail', 'u.name as admin_name', 't.name as token_name'])
    .where('e.article_id', '=', articleId)
    .orderBy('e.id', 'desc')
    .limit(limit)
    .execute();
  return rows.map((row) => ({ ...row, detail: JSON.parse(row.detail) }));
}
