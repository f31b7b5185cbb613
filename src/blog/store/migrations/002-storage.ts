import { type RawBuilder, sql } from 'kysely';
import type { Store } from '../store.ts';
import { DIALECTS, runScript } from './dialects.ts';

const CHUNK_BYTES = 64 * 1024;

export async function upgradeStorage(store: Store): Promise<void> {
  await splitImages(store);
}

async function select<Row>({ db }: Store, query: RawBuilder<Row>): Promise<Row[]> {
  return (await query.execute(db)).rows;
}

async function splitImages(store: Store): Promise<void> {
  await runScript(
    store,
    `alter table image_files add column byte_count integer not null default 0;
    create table image_chunks (
      image_id text not null references images (id) on delete cascade, number integer not null,
      data ${DIALECTS[store.dialect].bytes} not null, primary key (image_id, number)
    )`,
  );
  for (const { id } of await select(store, sql<{ id: string }>`select image_id as id from image_files`)) {
    const file = sql<{ data: Uint8Array }>`select data from image_files where image_id = ${id}`;
    for (const { data } of await select(store, file)) {
      // Emptied first, so that SQLite puts the chunks into the same pages.
      await sql`update image_files set data = '', byte_count = ${data.length} where image_id = ${id}`.execute(store.db);
      for (let number = 0; number * CHUNK_BYTES < data.length; number++) {
        const chunk = data.subarray(number * CHUNK_BYTES, (number + 1) * CHUNK_BYTES);
        await sql`insert into image_chunks values (${id}, ${number}, ${chunk})`.execute(store.db);
      }
    }
  }
  await runScript(store, 'alter table image_files drop column data');
}
