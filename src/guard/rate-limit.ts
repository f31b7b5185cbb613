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

export function createRateLimit(attempts: number, options: CounterOptions): RateLimit {
  const counter = createCounter(attempts, options);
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
