import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { newSecret } from '../../base/secrets.ts';
import type { ServerConfig } from '../../client/config/server.ts';
import type { RedirectListener } from '../../client/oauth/options.ts';
import { oauthFile } from './oauth-store.ts';

/** With an empty icon, or the browser would ask for one from a server that is closing. */
const HEAD = '<!doctype html><title>Ringi</title><link rel="icon" href="data:,">';

function portOf(server: Server): number {
  return (server.address() as AddressInfo).port;
}

async function listen(port: number): Promise<Server> {
  const server = createServer().listen(port, '127.0.0.1');
  await once(server, 'listening');
  return server;
}

/** Takes any free port the first time, and whenever the saved one is in use. */
async function listenOnSavedPort(): Promise<Server> {
  const server = await listen(oauthFile.read().callbackPort).catch(() => listen(0));
  oauthFile.update((state) => {
    state.callbackPort ||= portOf(server);
  });
  return server;
}

/** Receives the browser's redirect on a loopback port. */
export async function listenForRedirect({ oauth }: ServerConfig): Promise<RedirectListener> {
  const fixedPort = oauth?.callbackPort;
  const server = await (fixedPort ? listen(fixedPort) : listenOnSavedPort());
  const state = newSecret();
  const query = new Promise<URLSearchParams>((resolve) => {
    server.on('request', (request, response) => {
      const received = URL.parse(request.url ?? '', 'http://127.0.0.1')?.searchParams;
      // Any page can send the browser here, so a request with the wrong state must not end the wait.
      const isOurs = received?.get('state') === state;
      const text = isOurs
        ? 'You can close this page and go back to Ringi.'
        : 'This is not the sign-in that Ringi started.';
      response.writeHead(isOurs ? 200 : 400, { 'Content-Type': 'text/html; charset=utf-8', Connection: 'close' });
      response.end(HEAD + text, () => {
        if (isOurs) resolve(received);
      });
    });
  });
  return {
    // A fixed port means that the redirect URL was registered by hand, and other hosts write that one with localhost.
    redirectUrl: `http://${fixedPort ? 'localhost' : '127.0.0.1'}:${portOf(server)}/callback`,
    state,
    query,
    close: () => server.close().closeAllConnections(),
  };
}
