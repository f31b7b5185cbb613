import type { Schedule } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { findEntriesAfter } from '../../audit/queries.ts';
import { sleepUnlessStopped } from '../../base/waiting.ts';
import type { Blog } from '../blog.ts';

const POLL_MS = 300;

/** Reports the articles that change, until it is stopped. It follows the audit log, and so sees other processes too. */
export async function watchArticles(
  blog: Blog,
  schedule: Schedule,
  stop: AbortSignal,
  changed: (articleIds: number[]) => void,
): Promise<void> {
  authorize(schedule, 'server.run');
  let lastId: number | undefined;
  do {
    // While the database is unavailable, requests report that. The changes are picked up when it is back.
    const entries = await findEntriesAfter(blog, lastId).catch(() => undefined);
    if (!entries) continue;
    const changes = lastId === undefined ? [] : entries.filter(({ action }) => action.startsWith('article.'));
    const articleIds = new Set(changes.flatMap(({ article_id }) => article_id ?? []));
    lastId = entries.at(-1)?.id ?? lastId ?? 0;
    if (articleIds.size) changed([...articleIds]);
  } while (await sleepUnlessStopped(POLL_MS, stop));
}
