// Apart from rate-limit.ts, so that `ringi --help` can show it without loading the limiter.

/** Requests a minute. */
export const DEFAULT_RATE_LIMIT = 240;
