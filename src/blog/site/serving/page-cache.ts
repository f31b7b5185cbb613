import type { Context } from 'hono';
import { LRUCache } from 'lru-cache';
import { sha256 } from '../../../base/secrets.ts';
import type { CachedResponse } from '../../../web/cached-response.ts';
import { PAGE_HEADERS, skipPageHeaders } from '../../../web/headers.ts';
import type { PublicVersion } from '../../publishing/public-version.ts';

const MAX_BYTES = 32 * 2 ** 20;
/** For an entry's objects and headers. */
const ENTRY_OVERHEAD_BYTES = 2000;

/** An article's page names its article, since a slug may be another article's by the time that a view is stored. */
export type CachedPage = CachedResponse & { articleId?: number };

/** Sends the response that is kept under the key, and calls `make` if there is none. */
export type PageCache = (c: Context, key: string, make: () => Promise<CachedPage>) => Promise<Response>;

/** Keeps public responses until a person or a schedule changes something. Readers who arrive together share one. */
export function createPageCache(
  publicVersion: PublicVersion,
  onView: (c: Context, articleId: number) => void,
): PageCache {
  const pages = new LRUCache<string, CachedPage, () => Promise<CachedPage>>({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ size }) => size + ENTRY_OVERHEAD_BYTES,
    ignoreFetchAbort: true,
    async fetchMethod(_key, _stale, { context: make }) {
      const page = await make();
      page.addDefaultHeaders(PAGE_HEADERS);
      return page;
    },
  });
  let lastVersion: string | undefined;
  return async (c, key, make) => {
    const version = await publicVersion.current();
    if (version !== lastVersion) pages.clear();
    lastVersion = version;
    // A hash is short, and keeps no part of the request alive.
    const hash = sha256(`${version} ${key}`);
    const page = pages.get(hash) ?? (await pages.forceFetch(hash, { context: make }));
    const sizeBefore = page.size;
    const response = await page.send(c);
    if (page.articleId) onView(c, page.articleId);
    // A new compressed form is counted by putting the page in again.
    if (page.size > sizeBefore && pages.peek(hash) === page) {
      pages.delete(hash);
      pages.set(hash, page);
    }
    skipPageHeaders(c);
    return response;
  };
}
