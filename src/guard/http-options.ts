import type { Log } from '../base/log.ts';
import type { Caller } from './definitions.ts';
import type { SharedCounts } from './rate-limit.ts';

/** How a web server is reached, and how much it takes from one sender. */
export interface WebOptions {
  publicUrl: URL;
  /** Requests a minute for each token, and for each address without a valid one. */
  rateLimit: number;
  trustedHops: number;
  /** Without it, limits are counted in this process. */
  shared?: SharedCounts;
  log: Log;
}

export interface HttpOptions<Context> extends WebOptions {
  /** Looks the token up on every request, so that revoking one takes effect at once. */
  authenticate(token: string): Promise<Caller<Context> | undefined>;
  /** Where a refused client learns how to sign in with OAuth. */
  resourceMetadataUrl?: string;
  /** Is given a function to call with the URIs of resources that have changed. */
  watchResources?(changed: (uris: string[]) => void): void;
  /** Ends the streams that would otherwise stay open for good. */
  closing?: AbortSignal;
}
