import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { setClock } from '../support/blog.ts';
import { statusWithHost } from '../support/http.ts';
import { postMessage } from '../support/mcp.ts';
import { startHttp } from './start.ts';

const status = async (...request) => (await postMessage(...request)).status;
const greeting = (name) => ({ method: 'tools/call', params: { name: 'greet', arguments: { name } } });

test('an old-era request needs no version header', async () => {
  const { url } = await startHttp();
  expect(await (await postMessage(url, 'write', greeting('you'))).text()).toContain('owner greets you');
});

test('a foreign Host or Origin gets 403 before the token is looked at', async () => {
  const { url, lookUps } = await startHttp();
  expect(await statusWithHost(url, 'evil.example', { authorization: 'Bearer write' })).toBe(403);
  for (const origin of ['https://evil.example', 'null', '', 'http://127.0.0.1:1', 'http://notes.example']) {
    expect(await status(url, 'write', undefined, { origin }), `Origin: ${origin}`).toBe(403);
  }
  expect(lookUps).toEqual([]);
  expect(await statusWithHost(url, 'notes.example')).toBe(401);
  for (const origin of ['https://notes.example', new URL(url).origin]) {
    expect(await status(url, 'write', undefined, { origin }), `Origin: ${origin}`).toBe(200);
  }
});

test.each([undefined, 'wrong'])('the token %s gets 401 with a challenge', async (token) => {
  const response = await postMessage((await startHttp()).url, token);
  expect(response.status).toBe(401);
  expect(response.headers.get('www-authenticate')).toMatch(/^Bearer /);
});

test('a read token that calls a writing tool gets 403 insufficient_scope, whatever its headers claim', async () => {
  const { url } = await startHttp();
  const response = await postMessage(
    url,
    'read',
    { method: 'tools/call', params: { name: 'save' } },
    { 'mcp-name': 'greet' },
  );
  expect(response.status).toBe(403);
  expect(response.headers.get('www-authenticate')).toMatch(/error="insufficient_scope".*scope="write"/);
});

describe('rate limits', () => {
  test('each token has its own, which ends after a minute', async () => {
    const { url } = await startHttp({ rateLimit: 3 });
    setClock(Date.now());
    for (let count = 0; count < 3; count++) expect(await status(url, 'write')).toBe(200);
    const refused = await postMessage(url, 'write');
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '60']);
    expect(await refused.text()).toContain('3 requests a minute for each token');
    expect(await status(url, 'other')).toBe(200);
    setClock(Date.now() + 61_000);
    expect(await status(url, 'write')).toBe(200);
  });

  test('a guesser is refused before any look-up, even in a burst, while a working token passes', async () => {
    const { url, lookUps } = await startHttp({ rateLimit: 5 });
    expect(await status(url, 'write')).toBe(200);
    const statuses = await Promise.all(Array.from({ length: 20 }, (_, index) => status(url, `guess${index}`)));
    expect(statuses.toSorted()).toEqual([...Array(5).fill(401), ...Array(15).fill(429)]);
    expect(lookUps).toHaveLength(6);
    expect(await status(url, 'other')).toBe(429);
    expect(await status(url, 'write')).toBe(200);
  });

  test('a token that stops working counts against its address again', async () => {
    const { url, tokens } = await startHttp({ rateLimit: 2 });
    await status(url, 'write');
    tokens.delete('write');
    expect(await status(url, 'write'), 'the request that finds it revoked').toBe(401);
    expect(await status(url, 'write'), "the address's first attempt").toBe(401);
    expect(await status(url, 'write'), "the address's second attempt").toBe(401);
    expect(await status(url, 'write'), "past the address's limit").toBe(429);
  });

  test.each([
    ['are ignored by default', 0, ['192.0.2.1', '192.0.2.2'], 429],
    ['count behind a trusted proxy', 1, ['192.0.2.1', '192.0.2.2'], 401],
    ['that the sender wrote are ignored', 1, ['192.0.2.1, 192.0.2.9', '192.0.2.2, 192.0.2.9'], 429],
    ['are counted from the right', 2, ['192.0.2.1, 192.0.2.9', '192.0.2.2, 192.0.2.9'], 401],
    ['count without their port', 1, ['192.0.2.1:5000', '192.0.2.1:5001'], 429],
    ['of one IPv6 network count as one', 1, ['2001:db8::1', '[2001:db8::2]:443'], 429],
  ])('forwarded addresses %s', async (_, trustedHops, [first, second], expected) => {
    const { url } = await startHttp({ rateLimit: 1, trustedHops });
    expect(await status(url, 'guess', undefined, { 'x-forwarded-for': first })).toBe(401);
    expect(await status(url, 'guess', undefined, { 'x-forwarded-for': second })).toBe(expected);
  });
});

describe('the request body', () => {
  const nested = (depth) =>
    `{"jsonrpc":"2.0","id":1,"method":"ping","params":{"x":${'['.repeat(depth - 2)}${']'.repeat(depth - 2)}}}`;

  test.each([
    ['a batch', '[{"jsonrpc":"2.0","id":1,"method":"ping"}]', 400, 'never a batch'],
    ['nested 65 deep', nested(65), 400, 'at most 64 deep'],
    ['a flood of values', `{"a":[${'0,'.repeat(100_001)}0]}`, 400, '100,000'],
    ['broken JSON', '{"jsonrpc":', 400, 'not JSON'],
    ['Shift_JIS', Buffer.from([0x22, 0x93, 0xfa, 0x22]), 400, 'UTF-8'],
    ['over 16 MB', ' '.repeat(16 * 2 ** 20 + 1), 413, '16 MB'],
  ])('is refused when it is %s', async (_, body, expected, reason) => {
    const response = await postMessage((await startHttp()).url, 'write', body);
    expect([response.status, (await response.json()).error.message]).toEqual([
      expected,
      expect.stringContaining(reason),
    ]);
  });

  test('that passes 16 MB on its way is read to its end, so the connection serves the next request', async () => {
    const { host, port } = new URL((await startHttp()).url);
    const socket = connect(Number(port), '127.0.0.1');
    await once(socket, 'connect');
    const size = 17 * 2 ** 20;
    socket.write(
      `POST / HTTP/1.1\r\nHost: ${host}\r\nAuthorization: Bearer write\r\nTransfer-Encoding: chunked\r\n\r\n`,
    );
    socket.write(`${size.toString(16)}\r\n${' '.repeat(size)}\r\n0\r\n\r\n`);
    socket.write(`GET / HTTP/1.1\r\nHost: ${host}\r\nConnection: close\r\n\r\n`);
    expect((await text(socket)).match(/HTTP\/1.1 \d+/g)).toEqual(['HTTP/1.1 413', 'HTTP/1.1 401']);
  });

  test('is served just under the limits, and brackets in a string are no nesting', async () => {
    const { url } = await startHttp();
    expect(await status(url, 'write', nested(64)), 'nested 64 deep').toBe(200);
    expect(await status(url, 'write', nested(3).padEnd(16 * 2 ** 20)), 'exactly 16 MB').toBe(200);
    expect(await status(url, 'write', greeting(`\\"${'['.repeat(100)}`)), 'brackets in a string').toBe(200);
  });
});
