import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { newSecret } from '../../base/secrets.ts';

/** With an empty icon, or the browser would ask for one from a server that is closing. */
const HEAD = '<!doctype html><title>Ringi</title><link rel="icon" href="data:,">';

export interface Callback {
  port: number;
  state: string;
  /** The query with which the browser came back. */
  arrival: Promise<URLSearchParams>;
  close(): void;
}

export async function listenForCallback(port: number): Promise<Callback> {
  const state = newSecret();
  const server = createServer().listen(port, '127.0.0.1');
  await once(server, 'listening');
  const arrival = new Promise<URLSearchParams>((resolve) => {
    server.on('request', (request, response) => {
      const query = URL.parse(request.url ?? '', 'http://127.0.0.1')?.searchParams;
      // Any page can send the browser here, so a wrong state ends nothing.
      const isOurs = query?.get('state') === state;
      response.writeHead(isOurs ? 200 : 400, { 'Content-Type': 'text/html; charset=utf-8', Connection: 'close' });
      response.end(
        HEAD +
          (isOurs ? 'You can close this page and go back to Ringi.' : 'This is not the sign-in that Ringi started.'),
        () => {
          if (isOurs) resolve(query);
        },
      );
    });
  });
  return {
    port: (server.address() as AddressInfo).port,
    state,
    arrival,
    close: () => server.close().closeAllConnections(),
  };
}
