// The addresses at which the blog has been served, so that a body keeps its uploads when the blog moves.
import { findSetting, saveSetting } from '../../db/settings.ts';
import { inTransaction } from '../../db/store.ts';
import type { Blog } from '../blog.ts';

export async function getOrigins(blog: Blog): Promise<string[]> {
  return JSON.parse((await findSetting(blog, 'origins')) ?? '[]');
}

export async function addOrigins(blog: Blog, origins: string[]): Promise<void> {
  const known = await getOrigins(blog);
  if (origins.every((origin) => known.includes(origin))) return;
  await inTransaction(blog, async (tx) =>
    saveSetting(tx, 'origins', JSON.stringify([...new Set([...(await getOrigins(tx)), ...origins])])),
  );
}
