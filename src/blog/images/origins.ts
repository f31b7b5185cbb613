// The blog remembers each address that it has had, so that a body keeps its uploads when the blog moves.
import type { Actor, Operator } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { saveSetting } from '../../db/setting-queries.ts';
import { inTransaction } from '../../db/store.ts';
import type { Blog } from '../blog.ts';
import { findOrigins } from './host-queries.ts';

export async function addOrigins(blog: Blog, operator: Operator, origins: string[]): Promise<void> {
  authorize(operator, 'server.run');
  const known = await findOrigins(blog);
  if (origins.every((origin) => known.includes(origin))) return;
  await inTransaction(blog, async (tx) =>
    saveSetting(tx, 'origins', JSON.stringify([...new Set([...(await findOrigins(tx)), ...origins])])),
  );
}

export async function getOrigins(blog: Blog, actor: Actor): Promise<string[]> {
  authorize(actor, 'articles.read');
  return findOrigins(blog);
}
