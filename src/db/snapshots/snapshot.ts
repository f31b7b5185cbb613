import { join } from 'node:path';
import { sql } from 'kysely';
import { FILE_NAME } from '../drivers/sqlite.ts';
import { openStore } from '../open.ts';
import { inTransaction, type Store } from '../store.ts';

export function databaseIn(folder: string): string {
  return join(folder, FILE_NAME);
}

/** Writes the database as of one moment into an empty folder, as SQLite. Writers don't wait for it. */
export async function writeSnapshot(
  store: Store,
  folder: string,
  copyInto: (from: Store, to: Store) => Promise<void>,
): Promise<void> {
  if (store.dialect === 'sqlite') return void (await sql`vacuum into ${databaseIn(folder)}`.execute(store.db));
  const copy = await openStore({ data: folder }, { create: true, oneConnection: true });
  try {
    const moment = store.db.transaction().setIsolationLevel('repeatable read').setAccessMode('read only');
    await moment.execute((db) => inTransaction(copy, (tx) => copyInto({ ...store, db }, tx)));
    // Closing would leave the rows in the write-ahead log, which is another file.
    await sql`pragma journal_mode = delete`.execute(copy.db);
  } finally {
    await copy.db.destroy();
  }
}

export async function passesIntegrityCheck({ db }: Store): Promise<boolean> {
  const { rows } = await sql<{ integrity_check: string }>`pragma integrity_check(1)`.execute(db);
  return rows[0]?.integrity_check === 'ok' && !(await sql`pragma foreign_key_check`.execute(db)).rows.length;
}

export async function hasContent({ db }: Store): Promise<boolean> {
  for (const table of ['user', 'articles', 'images'] as const) {
    if (await db.selectFrom(table).select(sql`1`.as('one')).limit(1).executeTakeFirst()) return true;
  }
  return false;
}
