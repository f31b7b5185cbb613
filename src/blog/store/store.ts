import { type Kysely, sql } from 'kysely';
import type { Tables } from './tables.ts';

/** The database, or one transaction on it. Every query takes either. */
export interface Store {
  db: Kysely<Tables>;
  dialect: 'sqlite' | 'postgres';
}

const WRITE_LOCK = 0x52696e67;

/**
 * Writers take turns on both databases, so a rule that was checked inside a transaction still holds at its commit.
 * SQLite does that by itself; PostgreSQL is given one lock. A blog writes far too seldom for this to be slow.
 */
export function inTransaction<Result>(store: Store, work: (tx: Store) => Promise<Result>): Promise<Result> {
  return store.db.transaction().execute(async (db) => {
    if (store.dialect === 'postgres') await sql`select pg_advisory_xact_lock(${WRITE_LOCK})`.execute(db);
    return work({ db, dialect: store.dialect });
  });
}
