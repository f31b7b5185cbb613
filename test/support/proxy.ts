import { request as forward } from 'node:http';
import { connect } from 'node:net';
import { onTestFinished } from 'vitest';
import { serveOnLoopback } from './http.ts';

/** The same loopback URL, under a name that only the proxy resolves. */
export const behindProxy = (url, name = 'mcp') => url.replace('127.0.0.1', `${name}.test`);

/**
 * A forward proxy that takes names under .test to 127.0.0.1, and refuses all others. Like a company's, it opens tunnels
 * only for TLS. With `login` as USER:PASSWORD it wants those, and `url` has them.
 */
export async function startProxy({ login } = {}) {
  const requests = [];
  function refusalOf({ method, url, headers }, hostname) {
    requests.push(`${method} ${url}`);
    if (login && headers['proxy-authorization'] !== `Basic ${Buffer.from(login).toString('base64')}`) return 407;
    return hostname?.endsWith('.test') ? undefined : 403;
  }
  const { origin, server, stop } = await serveOnLoopback((request, response) => {
    const { hostname, port, pathname, search } = URL.parse(request.url) ?? {};
    const refusal = refusalOf(request, hostname);
    if (refusal) return response.writeHead(refusal).end();
    const { 'proxy-authorization': _, ...headers } = request.headers;
    const onward = forward({ host: '127.0.0.1', port, path: pathname + search, method: request.method, headers });
    onward.on('response', (answer) => {
      response.writeHead(answer.statusCode, answer.headers).flushHeaders();
      answer.pipe(response);
    });
    onward.on('error', () => (response.headersSent ? response.destroy() : response.writeHead(502).end()));
    response.on('close', () => onward.destroy());
    request.pipe(onward);
  });
  const tunnels = [];
  onTestFinished(() => {
    for (const socket of tunnels) socket.destroy();
  });
  server.on('connect', (request, socket) => {
    const [hostname, port] = request.url.split(':');
    const refusal = refusalOf(request, hostname);
    tunnels.push(socket.on('error', () => {}));
    if (refusal) return socket.end(`HTTP/1.1 ${refusal} Refused\r\n\r\n`);
    const onward = connect(port, '127.0.0.1', () => {
      socket.write('HTTP/1.1 200 Connected\r\n\r\n');
      const TLS_HANDSHAKE = 22;
      socket.once('data', (first) => first[0] === TLS_HANDSHAKE || socket.destroy());
      socket.pipe(onward).pipe(socket);
    });
    tunnels.push(onward.on('error', () => socket.end('HTTP/1.1 502 Bad Gateway\r\n\r\n')));
  });
  const credentials = login ? `${login.split(':').map(encodeURIComponent).join(':')}@` : '';
  return { url: origin.replace('//', `//${credentials}`), requests, stop };
}
