import type { Schedule } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { Outage } from '../../base/outage.ts';
import { sleepUnlessStopped } from '../../base/waiting.ts';
import { inTransaction } from '../../db/store.ts';
import { findArticle, requireArticleRevision } from '../articles/queries/articles.ts';
import type { Blog } from '../blog.ts';
import { RENDERER_VERSION } from '../markdown/facts.ts';
import { indexLive } from '../search/index-queries.ts';
import { findUnrendered, saveRendering } from './queries.ts';
import { renderContent } from './recent-renderings.ts';

const RETRY_MS = 10_000;

async function renderAgain(blog: Blog, article_id: number, revision: number): Promise<void> {
  const rendering = await renderContent(blog, await requireArticleRevision(blog, article_id, revision));
  await inTransaction(blog, async (tx) => {
    const article = await findArticle(tx, article_id);
    const isLive = article?.live_revision === revision;
    if (!isLive && article?.scheduled_revision !== revision) return;
    await saveRendering(tx, { article_id, revision, version: RENDERER_VERSION, ...rendering });
    if (!isLive) return;
    await indexLive(tx, article_id);
    await blog.publicVersion.renew(tx);
  });
}

/** Tries again for as long as the database is unavailable or full. */
async function retryDuringOutage(work: () => Promise<void>, stop: AbortSignal): Promise<void> {
  while (!stop.aborted) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Outage)) throw error;
      await sleepUnlessStopped(RETRY_MS, stop);
    }
  }
}

/** After an upgrade, search and lists use the older renderings until this has replaced them. */
export async function renderOutdated(blog: Blog, schedule: Schedule, stop: AbortSignal): Promise<void> {
  authorize(schedule, 'server.run');
  const failures: unknown[] = [];
  for (const { article_id, revision } of await findUnrendered(blog, RENDERER_VERSION)) {
    // One article that can't be rendered must not leave the others outdated.
    await retryDuringOutage(() => renderAgain(blog, article_id, revision), stop).catch((error) => failures.push(error));
  }
  if (failures.length) throw failures[0];
}
