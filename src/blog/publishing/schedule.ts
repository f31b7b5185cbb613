import { setTimeout } from 'node:timers/promises';
import { expireRequests } from '../../approvals/requests.ts';
import { change } from '../../audit/change.ts';
import { type Log, reportUnexpected } from '../../base/log.ts';
import { now } from '../../base/time.ts';
import { requireArticle } from '../articles/articles.ts';
import { findDueArticleIds } from '../articles/queries/articles.ts';
import type { Blog } from '../blog.ts';
import { goLive } from './transitions.ts';

/** Carries out every schedule whose time has come, however long ago. It is dated as it was approved. */
export async function publishDue(blog: Blog): Promise<void> {
  for (const id of await findDueArticleIds(blog, now())) {
    await change(blog, { kind: 'schedule' }, async (current) => {
      const article = await requireArticle(current.tx, id);
      const { scheduled_revision, scheduled_at } = article;
      // Read again, since a person or another process may have come first.
      if (scheduled_revision && scheduled_at && scheduled_at <= current.at) {
        await goLive(current, article, scheduled_revision, scheduled_at);
      }
    });
  }
}

/** Looks at each full second until stopped. A timer for each schedule would miss sleeps and clock changes. */
export async function keepSchedules(blog: Blog, log: Log, stop: AbortSignal): Promise<void> {
  let isFailing = false;
  while (await setTimeout(1001 - (Date.now() % 1000), true, { signal: stop }).catch(() => false)) {
    try {
      await publishDue(blog);
      await expireRequests(blog);
      isFailing = false;
    } catch (error) {
      // Once, and not each second of an outage.
      if (!isFailing) reportUnexpected(log, error);
      isFailing = true;
    }
  }
}
