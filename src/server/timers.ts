import type { Endpoint } from '../accounts/tokens/endpoints.ts';
import { announceRequests } from '../approvals/notifications/webhook.ts';
import { expireRequests } from '../approvals/requests.ts';
import { SCHEDULE } from '../audit/actor.ts';
import { type Log, reportingOnce, reportUnexpected } from '../base/log.ts';
import type { Language } from '../base/message.ts';
import { sleepUnlessStopped } from '../base/waiting.ts';
import type { Blog } from '../blog/blog.ts';
import { publishDue } from '../blog/publishing/schedule.ts';
import { renderOutdated } from '../blog/rendering/outdated.ts';
import { getSite } from '../blog/settings/site.ts';
import { storeViews } from '../blog/views/storing.ts';
import type { Tally } from '../blog/views/tally.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { adminPaths } from '../web/paths.ts';

/** A crash loses the views of at most this long. */
const STORE_VIEWS_MS = 5000;

interface TimerOptions {
  endpoints: Endpoint[];
  gateway?: Gateway;
  tally: Tally;
  origin: string;
  webhook?: URL;
  log: Log;
}

/** Schedules are looked at each full second. A timer for each of them would miss sleeps and clock changes. */
function msToNextSecond(): number {
  return 1001 - (Date.now() % 1000);
}

async function repeat(work: () => Promise<void>, pauseMs: () => number, log: Log, stop: AbortSignal): Promise<void> {
  const run = reportingOnce(log, work);
  while (await sleepUnlessStopped(pauseMs(), stop)) await run();
}

/** Runs all that happens without a request. Resolves once it has been stopped, and has finished what it was doing. */
export async function runTimers(
  blog: Blog,
  { endpoints, gateway, tally, origin, webhook, log }: TimerOptions,
  stop: AbortSignal,
): Promise<void> {
  const hasBlog = endpoints.includes('blog');
  const pageOf = (id: string): string => origin + adminPaths.review(id);
  const language = async (): Promise<Language> => (await getSite(blog, SCHEDULE)).language;
  const storeTally = (): Promise<void> => storeViews(blog, SCHEDULE, tally);
  async function doWhatIsDue(): Promise<void> {
    if (hasBlog) await publishDue(blog, SCHEDULE);
    await expireRequests(blog, SCHEDULE);
  }

  await Promise.all([
    repeat(doWhatIsDue, msToNextSecond, log, stop),
    hasBlog && blog.publicVersion.poll(stop),
    hasBlog && repeat(storeTally, () => STORE_VIEWS_MS, log, stop),
    hasBlog && renderOutdated(blog, SCHEDULE, stop).catch((error) => reportUnexpected(log, error)),
    gateway && import('../gateway/timers.ts').then(({ runGatewayTimers }) => runGatewayTimers(gateway, stop)),
    webhook && announceRequests(blog, { url: webhook, pageOf, language }, log, stop),
  ]);
}
