import { setTimeout } from 'node:timers/promises';

export function waitAtMost(ms: number, work: Promise<unknown>): Promise<unknown> {
  return Promise.race([work, setTimeout(Math.max(0, ms), undefined, { ref: false })]);
}
