import type { Finding } from './failures/failure.ts';
import type { OAuthOptions } from './oauth/options.ts';
import type { EraStore } from './session/handshake.ts';
import type { ServerRequestHandlers } from './session/server-requests.ts';

/** What a connection reports while it works. It prints and logs nothing itself. */
export type ConnectionEvent =
  | { type: 'finding'; server: string; finding: Finding }
  /** `given` names the variables or headers that the server got from its entry. */
  | { type: 'connect'; server: string; revision: string; given: string[]; ms: number }
  | { type: 'list'; server: string; kind: string; count: number; pages: number; ms: number };

/** Everything that a connection needs from the application that uses it. */
export interface ConnectionOptions {
  oauth: OAuthOptions;
  eraStore: EraStore;
  /** Without these, the server is told that it can ask for nothing. */
  handlers?: ServerRequestHandlers;
  emit(event: ConnectionEvent): void;
  /** Whether to keep a stream open for changes to the server's lists. A short command has no use for one. */
  watchesLists?: boolean;
}
