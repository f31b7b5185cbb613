import type { Store } from '../../db/store.ts';
import type { Tables } from '../../db/tables.ts';

export type ImportRecord = Tables['imports'];

export function findImports({ db }: Store): Promise<ImportRecord[]> {
  return db.selectFrom('imports').selectAll().orderBy('article_id').execute();
}

export function findImport({ db }: Store, articleId: number): Promise<ImportRecord | undefined> {
  return db.selectFrom('imports').selectAll().where('article_id', '=', articleId).executeTakeFirst();
}

export async function isImported(
  { db }: Store,
  { old_blog, source, body_hash }: Pick<ImportRecord, 'old_blog' | 'source' | 'body_hash'>,
): Promise<boolean> {
  const query = db.selectFrom('imports').select('article_id');
  return !!(await query.where((eb) => eb.and({ source, old_blog, body_hash })).executeTakeFirst());
}

export async function saveImport({ db }: Store, record: ImportRecord): Promise<void> {
  await db
    .insertInto('imports')
    .values(record)
    .onConflict((conflict) => conflict.column('article_id').doUpdateSet(record))
    .execute();
}

export function findFetchedImage({ db }: Store, urlHash: string): Promise<Tables['fetched_images'] | undefined> {
  return db.selectFrom('fetched_images').selectAll().where('url_hash', '=', urlHash).executeTakeFirst();
}

export async function insertFetchedImage({ db }: Store, row: Tables['fetched_images']): Promise<void> {
  await db
    .insertInto('fetched_images')
    .values(row)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
