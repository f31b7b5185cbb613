import { setTimeout } from 'node:timers/promises';

export function waitAtMost(ms: number, work: Promise<unknown>): Promise<unknown> {
  return Promise.race([work, setTimeout(Math.max(0, ms), undefined, { ref: false })]);
}

/** For the loop of a timer: `while (await sleepUnlessStopped(ms, stop))`. False once it is stopped. */
export function sleepUnlessStopped(ms: number, stop: AbortSignal): Promise<boolean> {
  return setTimeout(ms, true, { signal: stop }).catch(() => false);
}

export interface Polling {
  ms: number;
  everyMs: number;
  /** Any of them ends the wait early. */
  stops?: AbortSignal[];
}

/** Reads again until the value is final or the time is up, and gives the last reading. */
export async function pollUntil<Value>(
  read: () => Promise<Value>,
  isFinal: (value: Value) => boolean,
  { ms, everyMs, stops = [] }: Polling,
): Promise<Value> {
  const deadline = performance.now() + ms;
  for (;;) {
    const value = await read();
    const left = deadline - performance.now();
    if (isFinal(value) || left <= 0 || stops.some(({ aborted }) => aborted)) return value;
    await setTimeout(Math.min(left, everyMs));
  }
}
