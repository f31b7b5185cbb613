import { Refusal } from '../../../base/refusal.ts';
import { copyBlog } from '../../store/copy.ts';
import { databaseIn, hasContent, isSound, writeSnapshot } from '../../store/snapshot.ts';
import { OPERATOR } from '../actor.ts';
import type { Blog } from '../blog.ts';
import { change } from '../change.ts';

export { tryToLock } from '../../store/file-lock.ts';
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
