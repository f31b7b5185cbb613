import type { Insertable, Selectable } from 'kysely';
import { Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import type { Instant } from '../../base/time.ts';
import { now } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import type { Tables } from '../../db/tables.ts';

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

export async function requirePreviewLink(store: Store, secret: string): Promise<PreviewLink> {
  const [link] = await findPreviewLinks(store, { hash: sha256(secret) }, now());
  if (!link) throw new Refusal('preview.ended', {}, 'not_found');
  return link;
}
