import { inEnglish, type Message, message } from '../../base/message.ts';
import type { Store } from '../../db/store.ts';
import { findObstacle, isFeed, usableKey } from './obstacles.ts';
import { findRedirect, insertRedirect, type RedirectTarget } from './queries.ts';

/** One that something else answers for is stored all the same, and works once that is gone. */
async function addOne(tx: Store, target: RedirectTarget, address: string): Promise<Message | undefined> {
  if (target === 'feed' && isFeed(address)) return undefined;
  const key = usableKey(address);
  if (typeof key !== 'string') return key;
  const earlier = await findRedirect(tx, key, target);
  if (earlier?.removed_at) return message('redirect.was_removed', {});
  if (!earlier) await insertRedirect(tx, key, target);
  return findObstacle(tx, key, target);
}

/**
 * Gives the addresses that won't work, each with a sentence that says why. The caller's change has to record an audit
 * entry, since that is how a running server learns of a new query such as `/?feed=rss2`.
 */
export async function addRedirects(
  tx: Store,
  target: RedirectTarget,
  addresses: string[],
): Promise<{ address: string; reason: string }[]> {
  const failed = [];
  for (const address of new Set(addresses)) {
    const reason = await addOne(tx, target, address);
    if (reason) failed.push({ address, reason: inEnglish(reason) });
  }
  return failed;
}
