import { type Kysely, sql } from 'kysely';
import pLimit, { type LimitFunction } from 'p-limit';
import { CannotWrite, databaseUnavailable, WRITER_WAIT_MS } from './failures.ts';
import type { Tables } from './tables.ts';

/** The database, or one transaction on it. Every query takes either. */
export interface Store {
  db: Kysely<Tables>;
  dialect: 'sqlite' | 'postgres';
}

export interface Transaction extends Store {
  /** Also called after a failure, since a commit whose answer was lost may have happened. */
  afterEnd(callback: () => void): void;
}

const WRITE_LOCK = 0x52696e67;
// The time limit takes the lock from an instance that has frozen or vanished.
const TAKE_WRITE_LOCK = sql`select set_config('idle_in_transaction_session_timeout', '10s', true), pg_advisory_xact_lock(${WRITE_LOCK})`;

/** The databases in which a write has failed for lack of space, until the health check has seen one succeed. */
export const unwritable = new WeakSet<Store['db']>();

const writerQueues = new WeakMap<Store['db'], LimitFunction>();

/** Writers who all waited in PostgreSQL would hold every connection of the pool, and readers would get none. */
function afterOtherWriters<Result>(store: Store, write: () => Promise<Result>): Promise<Result> {
  const queue = writerQueues.get(store.db) ?? pLimit(1);
  writerQueues.set(store.db, queue);
  const deadline = performance.now() + WRITER_WAIT_MS;
  return queue(() => {
    if (performance.now() > deadline) throw databaseUnavailable(new Error('Earlier writers took too long'));
    return write();
  });
}

/**
 * Writers take turns on both databases, so a rule that was checked inside a transaction still holds at its commit.
 * SQLite does that by itself; PostgreSQL is given one lock. A blog writes far too seldom for this to be slow.
 */
export async function inTransaction<Result>(store: Store, work: (tx: Transaction) => Promise<Result>): Promise<Result> {
  const callbacks: (() => void)[] = [];
  const write = (): Promise<Result> =>
    store.db.transaction().execute(async (db) => {
      if (store.dialect === 'postgres') await TAKE_WRITE_LOCK.execute(db);
      return work({ db, dialect: store.dialect, afterEnd: (callback) => callbacks.push(callback) });
    });
  try {
    return await (store.dialect === 'postgres' ? afterOtherWriters(store, write) : write());
  } catch (error) {
    if (error instanceof CannotWrite) unwritable.add(store.db);
    throw error;
  } finally {
    for (const callback of callbacks) callback();
  }
}
