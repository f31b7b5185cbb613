import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Blog } from '../core/blog.ts';
import { publicVersion } from '../core/site.ts';
import type { Prepared } from '../views/prepared.ts';

const MAX_BYTES = 32 * 2 ** 20;

/** Keeps public responses until a person or a schedule changes something. Readers who arrive together share one. */
export function createPageCache(blog: Blog): (key: string, make: () => Promise<Prepared>) => Promise<Prepared> {
  const pages = new LRUCache<string, Prepared, () => Promise<Prepared>>({
    maxSize: MAX_BYTES,
    // With room for its compressed forms.
    sizeCalculation: ({ size }) => Math.ceil(1.5 * size) + 1000,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: make }) => make(),
  });
  let lastVersion: string | undefined;
  let nextLook: Promise<string | undefined> | undefined;
  return async (key, make) => {
    // Those who arrive in one turn of the event loop share a look, which begins after the last of them came.
    nextLook ??= setImmediate().then(() => {
      nextLook = undefined;
      return publicVersion(blog);
    });
    const version = await nextLook;
    if (version !== lastVersion) pages.clear();
    lastVersion = version;
    return pages.forceFetch(`${version} ${key}`, { context: make });
  };
}
