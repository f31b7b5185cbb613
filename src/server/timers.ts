import { setTimeout } from 'node:timers/promises';
import { announceRequests } from '../approvals/notifications/webhook.ts';
import { expireRequests } from '../approvals/requests.ts';
import { SCHEDULE } from '../audit/actor.ts';
import type { Log } from '../base/log.ts';
import { reportUnexpected } from '../base/log.ts';
import type { Language } from '../base/message.ts';
import type { Blog } from '../blog/blog.ts';
import { publishDue } from '../blog/publishing/schedule.ts';
import { renderOutdated } from '../blog/rendering/outdated.ts';
import { getSite } from '../blog/settings/site.ts';
import { adminPaths } from '../web/paths.ts';

/** Looks at each full second until stopped. A timer for each schedule would miss sleeps and clock changes. */
async function runEachSecond(blog: Blog, log: Log, stop: AbortSignal): Promise<void> {
  let isFailing = false;
  while (await setTimeout(1001 - (Date.now() % 1000), true, { signal: stop }).catch(() => false)) {
    try {
      await publishDue(blog, SCHEDULE);
      await expireRequests(blog, SCHEDULE);
      isFailing = false;
    } catch (error) {
      // Once, and not each second of an outage.
      if (!isFailing) reportUnexpected(log, error);
      isFailing = true;
    }
  }
}

/** Runs all that happens without a request. Resolves once it has been stopped, and has finished what it was doing. */
export async function runTimers(
  blog: Blog,
  { origin, webhook, log }: { origin: string; webhook?: URL; log: Log },
  stop: AbortSignal,
): Promise<void> {
  const pageOf = (id: string): string => origin + adminPaths.review(id);
  const language = async (): Promise<Language> => (await getSite(blog, SCHEDULE)).language;
  await Promise.all([
    runEachSecond(blog, log, stop),
    blog.publicVersion.poll(stop),
    renderOutdated(blog, SCHEDULE, stop).catch((error) => reportUnexpected(log, error)),
    webhook && announceRequests(blog, { url: webhook, pageOf, language }, log, stop),
  ]);
}
