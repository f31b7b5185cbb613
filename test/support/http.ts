import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { onTestFinished } from 'vitest';
import { freePort } from './programs.ts';

/** `fetch` won't send another Host. */
export function statusWithHost(url, host, headers = {}) {
  return new Promise((resolve, reject) => {
    request(url, { headers: { ...headers, host } }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end();
  });
}

/** A browser without the browser: it keeps cookies and names its origin when it posts. */
export function visitor(origin) {
  const self = {
    cookie: '',
    async request(path, init = {}) {
      const headers = { cookie: self.cookie, ...init.headers };
      const response = await fetch(new URL(path, origin), { redirect: 'manual', ...init, headers });
      const [cookie] = response.headers.getSetCookie();
      if (cookie) self.cookie = cookie.split(';')[0];
      return response;
    },
    text: async (path) => (await self.request(path)).text(),
    status: async (path) => (await self.request(path)).status,
    post: (path, fields = {}, headers = { origin }) =>
      self.request(path, { method: 'POST', body: new URLSearchParams(fields), headers }),
  };
  return self;
}

export async function serveOnLoopback(handler, address = '127.0.0.1') {
  // Reserved, since a test may stop it and count on being refused there.
  const server = createServer(handler).listen(await freePort(address), address);
  await once(server, 'listening');
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  return { origin: `http://${address}:${server.address().port}`, stop, server };
}
