import { resolve } from 'node:path';
import { Kysely } from 'kysely';
import { Outage } from '../base/outage.ts';
import { EnglishRefusal, Refusal } from '../base/refusal.ts';
import { migrate } from './migrate.ts';
import type { Store } from './store.ts';

const QUERY_MS = 5000;

export interface Location {
  /** The folder of the SQLite file. Unused when `database` is given. */
  data: string;
  /** A PostgreSQL URL. */
  database?: string;
}

interface OpenOptions {
  create: boolean;
  /** For SQLite, which can't leave WAL mode while a second is open. Reads then wait for a transaction. */
  oneConnection?: boolean;
}

export async function openStore(location: Location, options: OpenOptions): Promise<Store> {
  let store: Store | undefined;
  try {
    store = await connect(location, options);
    await migrate(store);
    if (store.dialect === 'sqlite') return store;
    // A migration, or the wait for another instance's, may take longer than any other query.
    await store.db.destroy();
    return await connect(location, options, QUERY_MS);
  } catch (error) {
    await store?.db.destroy();
    if (error instanceof Refusal) throw error;
    // The URL is left out, since it may hold a password.
    const place = location.database ? 'the PostgreSQL database' : `the data folder ${resolve(location.data)}`;
    const { message, code } = (error instanceof Outage ? error.cause : error) as NodeJS.ErrnoException;
    throw new EnglishRefusal(
      `Cannot use ${place}: ${message || code}. Fix that, or name another with --data or --database.`,
    );
  }
}

async function connect({ data, database }: Location, options: OpenOptions, queryMs?: number): Promise<Store> {
  if (database) {
    if (!/^postgres(ql)?:\/\//.test(database))
      throw new EnglishRefusal('--database takes a URL that starts with postgres://.');
    const { openPostgres } = await import('./drivers/postgres.ts');
    return { db: new Kysely({ dialect: openPostgres(database, queryMs) }), dialect: 'postgres' };
  }
  const { hasSqliteFile, openSqlite } = await import('./drivers/sqlite.ts');
  if (!options.create && !hasSqliteFile(data)) {
    throw new EnglishRefusal(
      `There is no blog in ${resolve(data)}. Name its folder with --data, or start one with ringi serve.`,
    );
  }
  return { db: new Kysely({ dialect: openSqlite(data, options) }), dialect: 'sqlite' };
}
