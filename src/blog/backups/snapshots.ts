import type { Operator } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { Refusal } from '../../base/refusal.ts';
import { copyTables } from '../../db/snapshots/copy.ts';
import { databaseIn, hasContent, passesIntegrityCheck, writeSnapshot } from '../../db/snapshots/snapshot.ts';
import type { Store } from '../../db/store.ts';
import type { Blog } from '../blog.ts';
import { rebuildIndexes } from '../search/index-queries.ts';

export { databaseIn };

async function copyBlog(from: Store, to: Store): Promise<void> {
  await copyTables(from, to);
  await rebuildIndexes(to);
}

export async function takeSnapshot(blog: Blog, operator: Operator, folder: string): Promise<void> {
  authorize(operator, 'data.transfer');
  return writeSnapshot(blog, folder, copyBlog);
}

export async function requireIntact(snapshot: Blog, operator: Operator): Promise<void> {
  authorize(operator, 'data.transfer');
  if (!(await passesIntegrityCheck(snapshot))) throw new Refusal('backup.damaged', {});
}

export async function restoreSnapshot(blog: Blog, operator: Operator, snapshot: Blog): Promise<void> {
  authorize(operator, 'data.transfer');
  return change(blog, operator, async ({ tx, record }) => {
    if (await hasContent(tx)) {
      throw new Refusal('backup.blog_not_empty', {}, 'conflict');
    }
    await copyBlog(snapshot, tx);
    await record('blog.restore');
  });
}
