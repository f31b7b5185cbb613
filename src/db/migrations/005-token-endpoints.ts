import type { Store } from '../store.ts';
import { runScript } from './dialects.ts';

/** Every token and connected app so far was allowed to use the blog, and nothing else. */
export function addTokenEndpoints(store: Store): Promise<void> {
  return runScript(store, "alter table tokens add column endpoint text not null default 'blog'");
}
