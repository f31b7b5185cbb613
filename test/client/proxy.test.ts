import { once } from 'node:events';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { proxyFor } from '../../src/base/http/proxy.ts';
import { certificateFor } from '../support/certificate.ts';
import { callNamed, configOf, connectionTo, inMemory, withBrowser } from '../support/client.ts';
import { sessionServer, textResult, workplace } from '../support/host.ts';
import { startIssuer, startResource } from '../support/issuer.ts';
import { behindProxy, startProxy } from '../support/proxy.ts';
import { answer, scriptedHandler, scriptedServer, scriptOf } from '../support/scripted-server.ts';

afterEach(() => {
  vi.unstubAllEnvs();
});

function setVariables(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, `${value}`);
}

const SCRIPT = scriptOf('legacy', { 'call a': answer(textResult('done')) });

test.each([
  ['https://a.test', { HTTPS_PROXY: 'p' }, 'HTTPS_PROXY'],
  ['https://a.test', { HTTPS_PROXY: 'p', https_proxy: 'q' }, 'https_proxy'],
  ['https://a.test', { HTTPS_PROXY: 'p', https_proxy: '' }, 'HTTPS_PROXY'],
  ['https://a.test', { HTTP_PROXY: 'p' }, undefined],
  ['http://a.test', { HTTPS_PROXY: 'p', http_proxy: 'q' }, 'http_proxy'],
  ['http://localhost:3000', { HTTP_PROXY: 'p' }, undefined],
  ['http://127.0.0.2', { HTTP_PROXY: 'p' }, undefined],
  ['http://[::1]', { HTTP_PROXY: 'p' }, undefined],
  ['https://a.test', { HTTPS_PROXY: 'p', no_proxy: 'b.test, A.test' }, undefined],
])('%s with %j goes by %s', (url, variables, variable) => {
  setVariables(variables);
  expect(proxyFor(new URL(url))?.variable).toBe(variable);
});

test.each([
  ['*', 'a.test', true],
  ['a.test', 'x.a.test', true],
  ['.a.test', 'a.test', true],
  ['*.a.test', 'x.a.test', true],
  ['a.test', 'xa.test', false],
  ['a.test:443', 'a.test', true],
  ['a.test:8443', 'a.test', false],
  ['192.0.2.0/24', '192.0.2.7', true],
  ['192.0.2.0/24', '198.51.100.7', false],
  ['2.7', '192.0.2.7', false],
  ['192.0.2.0/99,', '192.0.2.7', false],
  ['2001:db8::/32', '[2001:db8::1]', true],
  ['[2001:db8::1]:443', '[2001:db8::1]', true],
])('NO_PROXY=%s covers %s: %s', (NO_PROXY, host, isCovered) => {
  setVariables({ HTTPS_PROXY: 'p', NO_PROXY });
  expect(proxyFor(new URL(`https://${host}`)) === undefined).toBe(isCovered);
});

test.each(['json', 'stream', 'sse'])('a server that only the proxy can find is called over %s', async (way) => {
  const [proxy, entry] = [await startProxy({ login: 'me:p@ss/認' }), await scriptedServer(way, SCRIPT)];
  setVariables({ HTTP_PROXY: proxy.url });
  const call = async (url) => callNamed(connectionTo(await configOf({ ...entry, url })), 'a');
  expect(await call(entry.url)).toEqual(textResult('done'));
  expect(proxy.requests, 'loopback goes direct').toEqual([]);
  expect(await call(behindProxy(entry.url))).toEqual(textResult('done'));
});

test('the command reaches an HTTPS server through a tunnel', async () => {
  const [proxy, place] = [await startProxy({ login: 'me:secret' }), workplace()];
  const secure = createServer(certificateFor('mcp.test', place.cwd), scriptedHandler('json', SCRIPT));
  await once(secure.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => secure.close().closeAllConnections());
  const host = `mcp.test:${secure.address().port}`;
  Object.assign(place.env, { https_proxy: proxy.url, NODE_EXTRA_CA_CERTS: join(place.cwd, 'fullchain.pem') });
  place.write('.config/ringi/config.json', { mcpServers: { far: { url: `https://${host}/mcp` } } });
  expect(await place.ringi(['call', 'far/a'])).toEqual({ code: 0, stdout: 'done\n', stderr: '' });
  expect(new Set(proxy.requests)).toEqual(new Set([`CONNECT ${host}`]));
});

test('a sign-in asks its issuer through the proxy, and names the proxy when that is down', async () => {
  const [proxy, issuer] = [await startProxy(), await startIssuer()];
  const listed = behindProxy(issuer.origin, 'issuer');
  issuer.metadata = { issuer: listed, registration_endpoint: `${listed}/register` };
  const server = await startResource(issuer, { metadata: { authorization_servers: [listed] } });
  setVariables({ HTTP_PROXY: proxy.url });
  const connect = async () => connectionTo(await configOf({ url: server.url }), withBrowser(inMemory())).connect();
  await connect();
  expect(proxy.requests).toEqual([`GET ${listed}/.well-known/oauth-authorization-server`, `POST ${listed}/register`]);
  const dead = await startProxy();
  dead.stop();
  setVariables({ HTTP_PROXY: dead.url });
  await expect(connect()).rejects.toThrow(`[connect] The proxy ${dead.url} (HTTP_PROXY) can't be reached`);
});

test.each(['http', 'sse'])('over %s, a proxy that is at fault is named, without its password', async (type) => {
  const [proxy, dead] = [
    await startProxy({ login: 'me:right-secret' }),
    await startProxy({ login: 'me:right-secret' }),
  ];
  const gone = await sessionServer();
  dead.stop();
  gone.stop();
  const far = behindProxy(gone.url);
  const secure = far.replace('http', 'https');
  const wrong = proxy.url.replace('right', 'wrong');
  for (const [name, address, url, expected] of [
    ['dead', dead.url, far, /proxy http:\/\/\*\*\*@127\S+ \(HTTP_PROXY\) can't be reached \(ECONNREFUSED\)/],
    ['dead, for a tunnel', dead.url, secure, /\(HTTPS_PROXY\) can't be reached/],
    ['a wrong password', wrong, far, /HTTP 407/],
    ['a wrong password, for a tunnel', wrong, secure, /HTTP 407/],
    ['no server behind it', proxy.url, far, /HTTP 502.*went through the proxy/s],
    ['no server behind its tunnel', proxy.url, secure, /did not connect to mcp\.test:\d+ \(HTTP 502\)/],
    ['no URL', 'http://me:a/secret@127.0.0.1:9', far, /is not the address of an HTTP proxy/],
    ['another protocol', 'socks5://me:secret@127.0.0.1:9', far, /is not the address of an HTTP proxy/],
  ]) {
    setVariables({ HTTP_PROXY: address, HTTPS_PROXY: address });
    const failure = await connectionTo(await configOf({ type, url }))
      .connect()
      .catch(String);
    expect.soft(failure, name).toMatch(expected);
    expect.soft(failure, name).toMatch(/\[connect\]/);
    expect.soft(failure, name).not.toContain('secret');
  }
});
