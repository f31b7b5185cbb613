import type { Schedule } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { now } from '../../base/time.ts';
import { findDueArticleIds, requireArticle } from '../articles/queries/articles.ts';
import type { Blog } from '../blog.ts';
import { goLive } from './transitions.ts';

/** Carries out every schedule whose time has come, however long ago. It is dated as it was approved. */
export async function publishDue(blog: Blog, schedule: Schedule): Promise<void> {
  authorize(schedule, 'server.run');
  for (const id of await findDueArticleIds(blog, now())) {
    await change(blog, schedule, async (current) => {
      const article = await requireArticle(current.tx, id);
      const { scheduled_revision, scheduled_at } = article;
      // Read again, since a person or another process may have come first.
      if (scheduled_revision && scheduled_at && scheduled_at <= current.at) {
        await goLive(current, article, scheduled_revision, { since: scheduled_at });
      }
    });
  }
}
