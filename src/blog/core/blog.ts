import { type Location, openStore } from '../store/open.ts';
import type { Store } from '../store/store.ts';

export type { Location };

/** The handle that doors pass to use cases. Doors never look inside it. */
export type Blog = Store;

export function openBlog(location: Location, options = { create: true }): Promise<Blog> {
  return openStore(location, options);
}

export function closeBlog(blog: Blog): Promise<void> {
  return blog.db.destroy();
}

/** Throws unless the database answers. */
export async function checkHealth(blog: Blog): Promise<void> {
  await blog.db.selectFrom('schema_migrations').select('version').limit(1).execute();
}

/** Both databases hold ids as 32-bit integers. */
export const MAX_ID = 2 ** 31 - 1;
