import { OPERATOR } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { Refusal } from '../../base/refusal.ts';
import { copyBlog } from '../../db/snapshots/copy.ts';
import { databaseIn, hasContent, isSound, writeSnapshot } from '../../db/snapshots/snapshot.ts';
import type { Blog } from '../blog.ts';

export { tryToLock } from '../../db/drivers/file-lock.ts';
export { databaseIn, writeSnapshot };

export async function requireSound(snapshot: Blog): Promise<void> {
  if (!(await isSound(snapshot))) throw new Refusal('The database in the backup is damaged. Nothing was restored.');
}

export function restoreSnapshot(blog: Blog, snapshot: Blog): Promise<void> {
  return change(blog, OPERATOR, async ({ tx, record }) => {
    if (await hasContent(tx)) {
      throw new Refusal(
        'This blog already has admins, articles or images. Restore into a new --data folder or an empty --database.',
        'conflict',
      );
    }
    await copyBlog(snapshot, tx);
    await record('blog.restore');
  });
}
