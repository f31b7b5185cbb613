import type { ServerConfig } from '../../client/config/server.ts';
import { Connection } from '../../client/connection.ts';
import type { OAuthOptions } from '../../client/oauth/options.ts';
import { eraStore } from './era-store.ts';
import { listenForRedirect } from './oauth-redirect.ts';
import { oauthStore } from './oauth-store.ts';
import { handlersFor, type Responders } from './server-requests.ts';

export interface HostConnectionOptions extends Responders {
  watchesLists?: boolean;
  /** By default, the user is asked whether to open the page. */
  openSignInPage?: OAuthOptions['openSignInPage'];
}

/** A connection that keeps its state in the host's home folder, and puts its questions to the user. */
export function createConnection(config: ServerConfig, options: HostConnectionOptions): Connection {
  const { emit, user, watchesLists } = options;
  const askToOpenPage: OAuthOptions['openSignInPage'] =
    user && ((url, signal) => user.openPage(config.name, 'Sign in to use this server.', url, signal));
  return new Connection(config, {
    oauth: { store: oauthStore, listenForRedirect, openSignInPage: options.openSignInPage ?? askToOpenPage },
    eraStore,
    handlers: handlersFor(config.name, options),
    emit,
    watchesLists,
  });
}
