import { CompiledQuery } from 'kysely';
import { type Location, openStore } from '../db/open.ts';
import type { Store } from '../db/store.ts';

export { checkHealth } from '../db/health.ts';
export type { Location };

/** The handle that entry points pass to use cases. They never look inside it. */
export type Blog = Store;

export function openBlog(location: Location, options = { create: true }): Promise<Blog> {
  return openStore(location, options);
}

export function closeBlog(blog: Blog): Promise<void> {
  return blog.db.destroy();
}

/** SQLite serves one instance, and on its one connection another's rollback would erase a count. */
export function sharedCounts({
  db,
  dialect,
}: Blog): { query(query: { text: string; values: unknown[] }): Promise<unknown> } | undefined {
  return dialect === 'sqlite'
    ? undefined
    : { query: ({ text, values }) => db.executeQuery(CompiledQuery.raw(text, values)) };
}

/** Both databases hold ids as 32-bit integers. */
export const MAX_ID = 2 ** 31 - 1;
