import {
  type RateLimiterAbstract,
  RateLimiterMemory,
  RateLimiterPostgres,
  RateLimiterRes,
} from 'rate-limiter-flexible';

export const DEFAULT_RATE_LIMIT = 240;

/** A PostgreSQL database with the table `rate_limits`, in which several instances count together. */
export interface SharedCounts {
  query(query: { text: string; values: unknown[] }): Promise<unknown>;
}

interface Window {
  /** Sets this count apart from others in the shared table. */
  name: string;
  seconds?: number;
  shared?: SharedCounts;
}

export interface RateLimit {
  /** Counts one attempt. Gives the seconds to wait if it is over the limit, and otherwise 0. */
  take(key: string): Promise<number>;
  /** Uncounts an attempt that succeeded. Counting first keeps a burst of parallel guesses within the limit. */
  giveBack(key: string): Promise<void>;
}

function createCounter(points: number, { name, seconds = 60, shared }: Window): RateLimiterAbstract {
  const options = { points, duration: seconds, keyPrefix: name };
  const memory = new RateLimiterMemory(options);
  if (!shared) return memory;
  // While the table can't be written, each instance counts alone.
  return new RateLimiterPostgres({
    ...options,
    storeClient: shared,
    storeType: 'pool',
    tableName: 'rate_limits',
    tableCreated: true,
    insuranceLimiter: memory,
  });
}

export function createRateLimit(attempts: number, window: Window): RateLimit {
  const counter = createCounter(attempts, window);
  return {
    async take(key) {
      try {
        await counter.consume(key);
        return 0;
      } catch (outcome) {
        if (outcome instanceof RateLimiterRes) return Math.max(1, Math.ceil(outcome.msBeforeNext / 1000));
        throw outcome;
      }
    },
    async giveBack(key) {
      await counter.reward(key);
    },
  };
}

/** A set whose members lapse. */
export function createMarks(
  window: Window & { seconds: number },
): Record<'add' | 'has' | 'delete', (key: string) => Promise<unknown>> {
  const counter = createCounter(1, window);
  return {
    add: (key) => counter.set(key, 1, window.seconds),
    has: (key) => counter.get(key),
    delete: (key) => counter.delete(key),
  };
}
