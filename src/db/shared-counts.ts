import { CompiledQuery } from 'kysely';
import type { Store } from './store.ts';

/** Where instances count rate limits together. SQLite shares one connection, so a rollback elsewhere would undo the count. */
export function sharedCounts({
  db,
  dialect,
}: Store): { query(query: { text: string; values: unknown[] }): Promise<unknown> } | undefined {
  return dialect === 'sqlite'
    ? undefined
    : { query: ({ text, values }) => db.executeQuery(CompiledQuery.raw(text, values)) };
}
