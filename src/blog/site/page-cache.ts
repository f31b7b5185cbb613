import type { Context } from 'hono';
import { LRUCache } from 'lru-cache';
import { sha256 } from '../../base/secrets.ts';
import type { CachedResponse } from '../../web/cached-response.ts';
import type { PublicVersion } from '../publishing/public-version.ts';

const MAX_BYTES = 32 * 2 ** 20;
/** For an entry's objects and headers. */
const ENTRY_OVERHEAD_BYTES = 2000;

/** Sends the response that is kept under the key, and calls `make` if there is none. */
export type PageCache = (c: Context, key: string, make: () => Promise<CachedResponse>) => Promise<Response>;

/** Keeps public responses until a person or a schedule changes something. Readers who arrive together share one. */
export function createPageCache(publicVersion: PublicVersion): PageCache {
  const pages = new LRUCache<string, CachedResponse, () => Promise<CachedResponse>>({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ size }) => size + ENTRY_OVERHEAD_BYTES,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: make }) => make(),
  });
  let lastVersion: string | undefined;
  return async (c, key, make) => {
    const version = await publicVersion.current();
    if (version !== lastVersion) pages.clear();
    lastVersion = version;
    // A hash is short, and keeps no part of the request alive.
    const hash = sha256(`${version} ${key}`);
    const page = await pages.forceFetch(hash, { context: make });
    const sizeBefore = page.size;
    const response = await page.send(c);
    // A new compressed form is counted by putting the page in again.
    if (page.size > sizeBefore && pages.peek(hash) === page) {
      pages.delete(hash);
      pages.set(hash, page);
    }
    return response;
  };
}
