import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';

/** Takes an amount until the request has its answer or is dropped. Gives false, and takes nothing, past the limit. */
export type OpenLimit = (c: Context, key: string, amount?: number) => boolean;

/** What one caller may hold at once. It is this process's memory and sockets, so it is counted here alone. */
export function createOpenLimit(limit: number): OpenLimit {
  const held = new Map<string, number>();
  const byRequest = new WeakMap<object, number>();
  function add(key: string, amount: number): void {
    const total = (held.get(key) ?? 0) + amount;
    if (total) held.set(key, total);
    else held.delete(key);
  }
  return (c, key, amount = 1) => {
    const { outgoing } = c.env as HttpBindings;
    if (outgoing.destroyed || (held.get(key) ?? 0) + amount > limit) return false;
    add(key, amount);
    if (!byRequest.has(outgoing)) outgoing.once('close', () => add(key, -(byRequest.get(outgoing) ?? 0)));
    byRequest.set(outgoing, (byRequest.get(outgoing) ?? 0) + amount);
    return true;
  };
}
