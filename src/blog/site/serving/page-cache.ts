import type { Context } from 'hono';
import { LRUCache } from 'lru-cache';
import { sha256 } from '../../../base/secrets.ts';
import type { CachedResponse } from '../../../web/cached-response.ts';
import { PAGE_HEADERS } from '../../../web/headers.ts';
import type { PublicVersion } from '../../publishing/public-version.ts';

const MAX_BYTES = 32 * 2 ** 20;
/** For an entry's objects and headers. */
const ENTRY_OVERHEAD_BYTES = 2000;

/** An article's page names its article, since a slug may be another article's by the time that a view is stored. */
export type CachedPage = CachedResponse & { articleId?: number };

export interface PageCache {
  /** Sends the page that is kept for the path and these query parameters, and calls `make` if there is none. */
  send(c: Context, parameters: string[], make: () => Promise<CachedPage>): Promise<Response>;
  /** For a GET without a query. Nothing, unless its page can be sent with no query or compression to wait for. */
  sendIfReady(c: Context): Response | undefined;
}

/** A hash is short, and keeps no part of the request alive. */
function keyOf(version: string | undefined, c: Context, parameters: string[]): string {
  const given = parameters.map((name) => [name, c.req.query(name)]).filter(([, value]) => value !== undefined);
  return sha256(JSON.stringify([version, c.req.path, given]));
}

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
  return {
    async send(c, parameters, make) {
      const version = await publicVersion.current();
      if (version !== lastVersion) pages.clear();
      lastVersion = version;
      const key = keyOf(version, c, parameters);
      const page = await pages.forceFetch(key, { context: make });
      const sizeBefore = page.size;
      const response = await page.send(c);
      if (page.articleId) onView(c, page.articleId);
      // A new compressed form is counted by putting the page in again.
      if (page.size > sizeBefore && pages.peek(key) === page) {
        pages.delete(key);
        pages.set(key, page);
      }
      return response;
    },
    sendIfReady(c) {
      const version = publicVersion.currentIfKnown();
      if (!version || c.req.method !== 'GET' || c.req.url.includes('?')) return undefined;
      const page = pages.get(keyOf(version, c, []));
      const response = page?.sendIfReady(c);
      if (response && page?.articleId) onView(c, page.articleId);
      return response;
    },
  };
}
