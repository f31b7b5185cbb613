import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';

export const DEFAULT_RATE_LIMIT = 240;

export interface RateLimit {
  /** Counts one attempt. Gives the seconds to wait if it is over the limit, and otherwise 0. */
  take(key: string): Promise<number>;
  /** Uncounts an attempt that succeeded. Counting first keeps a burst of parallel guesses within the limit. */
  giveBack(key: string): Promise<void>;
}

export function createRateLimit(attempts: number, seconds = 60): RateLimit {
  const limiter = new RateLimiterMemory({ points: attempts, duration: seconds });
  return {
    async take(key) {
      try {
        await limiter.consume(key);
        return 0;
      } catch (outcome) {
        if (outcome instanceof RateLimiterRes) return Math.max(1, Math.ceil(outcome.msBeforeNext / 1000));
        throw outcome;
      }
    },
    async giveBack(key) {
      await limiter.reward(key);
    },
  };
}
