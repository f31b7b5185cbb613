import type { Context } from 'hono';
import { isbot } from 'isbot';
import { LRUCache } from 'lru-cache';
import { referrerOf } from '../../views/referrers.ts';
import type { Tally } from '../../views/tally.ts';

/** Longer than any browser's. */
const MAX_USER_AGENT_LENGTH = 512;
/** With these, a browser says that it is loading a page which nobody has opened yet. */
const PURPOSE_HEADERS = ['sec-purpose', 'purpose', 'x-purpose', 'x-moz'];

/** Most requests come from a few browsers, and the list of crawlers is long. */
const crawlers = new LRUCache<string, boolean>({ max: 500, memoMethod: (userAgent) => isbot(userAgent) });

function isOpenedByPerson({ req }: Context): boolean {
  if (req.method !== 'GET') return false;
  if (PURPOSE_HEADERS.some((name) => req.header(name))) return false;
  // Another site can load the page as an image or a frame, where nobody reads it.
  if ((req.header('sec-fetch-dest') ?? 'document') !== 'document') return false;
  const userAgent = req.header('user-agent');
  return !!userAgent && userAgent.length <= MAX_USER_AGENT_LENGTH && !crawlers.memo(userAgent);
}

/** Counts in memory, so that a page waits for nothing. A 304 counts too: a browser asks each time that it shows a page. */
export function viewCounter(tally: Tally, publicUrl: URL): (c: Context, articleId: number) => void {
  // Browsers send other sites only an origin, so a few headers make up most requests.
  const referrers = new LRUCache<string, string>({ max: 100, memoMethod: (header) => referrerOf(header, publicUrl) });
  return (c, articleId) => {
    if (isOpenedByPerson(c)) tally.add(articleId, referrers.memo(c.req.header('referer') ?? ''));
  };
}
