import { LRUCache } from 'lru-cache';
import { sha256 } from '../../base/secrets.ts';
import type { Store } from '../../db/store.ts';
import type { Content } from '../articles/content.ts';
import { findOrigins } from '../images/host-queries.ts';
import { offload, TooComplex } from '../worker/pool.ts';
import type { PackedRendering } from './queries.ts';

const MAX_BYTES = 16 * 2 ** 20;
/** For an entry's objects, its key and its lead. */
const ENTRY_OVERHEAD_BYTES = 2000;

/** Without colours if they take too long. */
function render(content: Content, origins: string[]): Promise<PackedRendering> {
  return offload('render', content, origins, true).catch((error) =>
    error instanceof TooComplex ? offload('render', content, origins, false) : Promise.reject(error),
  );
}

/** Keyed by all that a rendering depends on, so that a text can be rendered before it is saved as a revision. */
const recent = new LRUCache<string, PackedRendering, { content: Content; origins: string[] }>({
  maxSize: MAX_BYTES,
  sizeCalculation: ({ folded_heading, folded, text, output }) =>
    2 * folded_heading.length + folded.length + text.length + output.length + ENTRY_OVERHEAD_BYTES,
  ignoreFetchAbort: true,
  fetchMethod: (_key, _stale, { context }) => render(context.content, context.origins),
});

/** Keeps the result in memory for a while. Callers who arrive together share one rendering. */
export async function renderContent(store: Store, content: Content): Promise<PackedRendering> {
  const { title, summary, topics, body } = content;
  const origins = await findOrigins(store);
  const key = sha256(JSON.stringify([origins, title, summary, topics, sha256(body)]));
  return recent.forceFetch(key, { context: { content, origins } });
}
