import { CompiledQuery } from 'kysely';
import { markForPreparing } from './prepared.ts';
import type { Store } from './store.ts';

interface SharedCounts {
  query(query: { text: string; values: unknown[] }): Promise<unknown>;
}

/** Where instances count rate limits together. SQLite writes on one connection, so a rollback elsewhere would undo the count. */
export function sharedCounts({ db, dialect }: Store): SharedCounts | undefined {
  if (dialect === 'sqlite') return undefined;
  return { query: ({ text, values }) => db.executeQuery(CompiledQuery.raw(markForPreparing(text), values)) };
}
