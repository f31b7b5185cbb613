import type { Insertable, Selectable } from 'kysely';
import type { Store } from '../../db/store.ts';
import type { Instant, Tables } from '../../db/tables.ts';

export type PreviewLink = Selectable<Tables['preview_links']>;

export function findPreviewLinks(
  { db }: Store,
  which: { hash: string } | { article_id: number },
  now: Instant,
): Promise<PreviewLink[]> {
  return db
    .selectFrom('preview_links')
    .selectAll()
    .where((eb) => eb.and(which))
    .where('expires_at', '>', now)
    .orderBy('id')
    .execute();
}

export async function insertPreviewLink({ db }: Store, link: Insertable<Tables['preview_links']>): Promise<void> {
  await db.insertInto('preview_links').values(link).execute();
}

/** Says whether there were any. */
export async function deletePreviewLinks(
  { db }: Store,
  which: { article_id: number; id?: number } | { admin_id: string },
): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom('preview_links')
    .where((eb) => eb.and(which))
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0;
}
