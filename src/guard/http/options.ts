import type { Log } from '../../base/log.ts';
import type { SharedCounts } from '../rate-limit.ts';

/** How a web server is reached, and how much it accepts from one sender. */
export interface WebOptions {
  publicUrl: URL;
  /** Requests a minute for each token, and for each address without a valid one. */
  rateLimit: number;
  /** How many reverse proxies are in front of the server. */
  trustedHops: number;
  /** Without it, limits are counted in this process. */
  shared?: SharedCounts;
  log: Log;
}
