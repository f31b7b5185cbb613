import { LRUCache } from 'lru-cache';
import { readTogether } from '../../base/together.ts';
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
  const currentVersion = readTogether(publicVersion);
  return async (key, make) => {
    const version = await currentVersion(blog);
    if (version !== lastVersion) pages.clear();
    lastVersion = version;
    return pages.forceFetch(`${version} ${key}`, { context: make });
  };
}
