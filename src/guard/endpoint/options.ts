import type { Caller } from '../caller.ts';
import type { WebOptions } from '../http/options.ts';

export interface EndpointOptions<Context> extends WebOptions {
  /** Called on every request, so that revoking a token takes effect at once. */
  authenticate(token: string): Promise<Caller<Context> | undefined>;
  /** Where a refused client learns how to sign in with OAuth. */
  resourceMetadataUrl?: string;
  /** Receives a function to call with the URIs of resources that have changed. */
  watchResources?(changed: (uris: string[]) => void): void;
  /** Receives a function to call when the list of tools has changed. */
  watchTools?(changed: () => void): void;
  /** Keeps the connection of a slow call open, and lets a client of the legacy era cancel one. */
  hasSlowTools?: boolean;
  /** Aborts at shutdown, and ends the streams, which would otherwise stay open forever. */
  closing?: AbortSignal;
}
