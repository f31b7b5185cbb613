export type Scope = 'read' | 'write';

/** Who is calling. The guard never reads the context, and only passes it to handlers. */
export interface Caller<Context> {
  /** Requests with the same key share a rate limit. It appears in the log, so it must not be a secret. */
  key: string;
  scope: Scope;
  context: Context;
}
