import { setImmediate } from 'node:timers/promises';
import {
  type RateLimiterAbstract,
  RateLimiterMemory,
  RateLimiterPostgres,
  type RateLimiterRes,
} from 'rate-limiter-flexible';

/** A PostgreSQL database with the table `rate_limits`, in which several instances count together. */
export interface SharedCounts {
  query(query: { text: string; values: unknown[] }): Promise<unknown>;
}

interface CounterOptions {
  /** The prefix of this counter's keys in the shared table. */
  name: string;
  seconds?: number;
  shared?: SharedCounts;
}

export interface RateLimit {
  /** Counts one attempt. Returns the seconds to wait if it is over the limit, and otherwise 0. */
  take(key: string): Promise<number>;
  /** Takes back the count of an attempt that succeeded. Counting first keeps a burst of parallel guesses within the limit. */
  giveBack(key: string): Promise<void>;
}

function createCounter(points: number, { name, seconds = 60, shared }: CounterOptions): RateLimiterAbstract {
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

interface Batch {
  size: number;
  counted: Promise<RateLimiterRes>;
}

export function createRateLimit(attempts: number, options: CounterOptions): RateLimit {
  const counter = createCounter(attempts, options);
  // Attempts that arrive together are counted in one write. Separate ones would only queue for the same row's lock.
  const openBatches = new Map<string, Batch>();

  function openBatch(key: string): Batch {
    const batch: Batch = {
      size: 0,
      counted: setImmediate().then(() => {
        openBatches.delete(key);
        // Unlike `consume`, this gives the new count even if it is over the limit.
        return counter.penalty(key, batch.size);
      }),
    };
    openBatches.set(key, batch);
    return batch;
  }

  return {
    async take(key) {
      const batch = openBatches.get(key) ?? openBatch(key);
      const place = ++batch.size;
      const { consumedPoints, msBeforeNext } = await batch.counted;
      const earlierAttempts = consumedPoints - batch.size;
      const isOverLimit = earlierAttempts + place > attempts;
      return isOverLimit ? Math.max(1, Math.ceil(msBeforeNext / 1000)) : 0;
    },
    async giveBack(key) {
      await counter.reward(key);
    },
  };
}

export interface ExpiringSet {
  add(key: string): Promise<void>;
  has(key: string): Promise<boolean>;
  delete(key: string): Promise<void>;
}

/** A set whose entries expire. It is stored as counters are, so that instances can share it. */
export function createExpiringSet(options: CounterOptions & { seconds: number }): ExpiringSet {
  const counter = createCounter(1, options);
  return {
    async add(key) {
      await counter.set(key, 1, options.seconds);
    },
    async has(key) {
      return (await counter.get(key)) !== null;
    },
    async delete(key) {
      await counter.delete(key);
    },
  };
}
