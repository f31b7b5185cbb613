/** Reserves an amount for a key until the request is finished. Returns false, and reserves nothing, past the limit. */
export type OpenLimit = (finished: AbortSignal, key: string, amount?: number) => boolean;

/** Limits what one caller may hold at once. It is this process's memory and sockets, so instances don't share it. */
export function createOpenLimit(limit: number): OpenLimit {
  const byKey = new Map<string, number>();
  // A body reserves once for each chunk, and one listener releases the sum.
  const byRequest = new WeakMap<AbortSignal, number>();

  function release(finished: AbortSignal, key: string): void {
    const left = (byKey.get(key) ?? 0) - (byRequest.get(finished) ?? 0);
    if (left) byKey.set(key, left);
    else byKey.delete(key);
  }

  return (finished, key, amount = 1) => {
    // Nothing would ever release it.
    if (finished.aborted) return false;
    const total = (byKey.get(key) ?? 0) + amount;
    if (total > limit) return false;
    if (!byRequest.has(finished)) finished.addEventListener('abort', () => release(finished, key), { once: true });
    byKey.set(key, total);
    byRequest.set(finished, (byRequest.get(finished) ?? 0) + amount);
    return true;
  };
}
