import { setTimeout } from 'node:timers/promises';
import { findChangesAfter } from '../../audit/queries.ts';
import type { Blog } from '../blog.ts';

const POLL_MS = 300;

/** Tells of each article that changes until stopped. It follows the audit log, and so sees other processes too. */
export async function followChanges(
  blog: Blog,
  stop: AbortSignal,
  changed: (articleIds: number[]) => void,
): Promise<void> {
  let lastId: number | undefined;
  do {
    // While the database is away, requests report that. The changes are picked up when it is back.
    const found = await findChangesAfter(blog, lastId).catch(() => undefined);
    lastId = found?.lastId ?? lastId;
    if (found?.articleIds.length) changed(found.articleIds);
  } while (await setTimeout(POLL_MS, true, { signal: stop }).catch(() => false));
}
