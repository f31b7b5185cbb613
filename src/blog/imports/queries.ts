import type { Store } from '../../db/store.ts';
import type { Tables } from '../../db/tables.ts';

export type ImportRecord = Tables['imports'];

/** The imports of this path, and of this text under the same name. */
export function findImports(
  { db }: Store,
  { source, name, body_hash }: Pick<ImportRecord, 'source' | 'name' | 'body_hash'>,
): Promise<ImportRecord[]> {
  return db
    .selectFrom('imports')
    .selectAll()
    .where((eb) => eb.or([eb.and({ source }), eb.and({ name, body_hash })]))
    .orderBy('article_id')
    .execute();
}

export async function saveImport({ db }: Store, record: ImportRecord): Promise<void> {
  await db
    .insertInto('imports')
    .values(record)
    .onConflict((conflict) => conflict.column('article_id').doUpdateSet(record))
    .execute();
}
