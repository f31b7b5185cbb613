import dns from 'node:dns';
import { once } from 'node:events';
import https from 'node:https';
import { syncBuiltinESMExports } from 'node:module';
import tls from 'node:tls';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Refusal } from '../../../src/base/refusal.ts';
import { MAX_IMAGE_BYTES } from '../../../src/blog/images/uploads.ts';
import { createDownloader } from '../../../src/blog/links/download.ts';
import { certificateFor } from '../../support/certificate.ts';
import { serveOnLoopback } from '../../support/http.ts';
import { scratchFolder } from '../../support/needs.ts';

const downloader = (options) => createDownloader({ allowedAddress: '127.0.0.1', ...options });
const textOf = async (download) => Buffer.from((await download).bytes).toString();

async function reasonOf(download) {
  const error = await download.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Refusal);
  return error.message;
}

async function serve(handler, address) {
  const seen = { requests: [], connections: 0 };
  const { origin, server, stop } = await serveOnLoopback((request, response) => {
    seen.requests.push(request);
    handler(response, request, seen.requests.length);
  }, address);
  server.on('connection', () => seen.connections++);
  return Object.assign(seen, { origin, port: server.address().port, stop });
}

const redirectTo = (location) => (response) => response.writeHead(302, { location }).end();

test('a download follows redirects, names Ringi, and sends no credentials or cookies', async () => {
  const { port, requests } = await serve((response, { url }) => {
    if (url !== '/a') return response.end('picture');
    response.writeHead(301, { location: Buffer.from('/図.png').toString('latin1'), 'set-cookie': 'a=b' }).end();
  });
  expect(await textOf(downloader()(`http://name:password@127.0.0.1:${port}/a`))).toBe('picture');
  expect(requests.map(({ url }) => decodeURI(url))).toEqual(['/a', '/図.png']);
  for (const { headers } of requests) {
    expect(headers['user-agent']).toMatch(/^Ringi\//);
    expect(headers).not.toHaveProperty('authorization');
    expect(headers).not.toHaveProperty('cookie');
  }
});

test("a download over HTTPS needs a trusted certificate for the host's own name", async () => {
  const [own, other] = ['127.0.0.1', 'other.example'].map((name) => certificateFor(name, scratchFolder()));
  const server = https.createServer(own, (_, response) => response.end('picture')).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `https://127.0.0.1:${server.address().port}/`;
  expect(await reasonOf(downloader()(url))).toMatch(/certificate .* is not valid .*SELF_SIGNED/);

  const { createSecureContext } = tls;
  const trust = vi.spyOn(tls, 'createSecureContext');
  trust.mockImplementation((options) => createSecureContext({ ...options, ca: [own.cert, other.cert] }));
  onTestFinished(() => trust.mockRestore());
  expect(await textOf(downloader()((await serve(redirectTo(url))).origin))).toBe('picture');
  server.setSecureContext(other);
  expect(await reasonOf(downloader()(url))).toMatch(/certificate .* is not valid .*ALTNAME/);
});

test('a file that is sent compressed is unpacked', async () => {
  const { origin } = await serve((response) => response.setHeader('content-encoding', 'gzip').end(gzipSync('picture')));
  expect(await textOf(downloader()(origin))).toBe('picture');
});

describe('an address that is not public gets no connection', () => {
  test.each([
    ['literal', 'http://127.0.0.1'],
    ['literal, over TLS', 'https://127.0.0.1'],
    ['one number', 'http://2130706433'],
    ['IPv4-mapped', 'http://[::ffff:127.0.0.1]'],
    ['a name', 'http://localhost'],
  ])('when it is %s', async (_, start) => {
    const server = await serve((response) => response.end('private'));
    expect(await reasonOf(createDownloader()(`${start}:${server.port}/`))).toMatch(/is not at a public address\.$/);
    expect(server.connections).toBe(0);
  });

  // macOS has only one loopback address.
  test.skipIf(process.platform === 'darwin').each(['127.0.0.2', '[::ffff:127.0.0.2]'])(
    'after a redirect to %s',
    async (host) => {
      const inner = await serve((response) => response.end('private'), '127.0.0.2');
      const outer = await serve(redirectTo(`http://${host}:${inner.port}/`));
      expect(await reasonOf(downloader()(outer.origin))).toMatch(/is not at a public address\.$/);
      expect({ outer: outer.connections, inner: inner.connections }).toEqual({ outer: 1, inner: 0 });
    },
  );
});

function sendForEver(response) {
  response.write(Buffer.alloc(2 ** 20), (error) => error || sendForEver(response));
}

test.each([
  ['a missing file', (response) => response.writeHead(404).end('page'), /answered 404 \(Not Found\)\.$/],
  ['a loop', redirectTo('/'), /redirects more than 5 times/],
  ['a redirect to another scheme', redirectTo('data:,a'), /redirected to an address that is not an http/],
  ['a file without end', sendForEver, /larger than 10 MB/],
  [
    'a file that is announced as too large',
    (response) => response.writeHead(200, { 'content-length': MAX_IMAGE_BYTES + 1 }).write('a'),
    /larger than 10 MB/,
  ],
  [
    'a small file that unpacks to a large one',
    (response) => response.setHeader('content-encoding', 'gzip').end(gzipSync(Buffer.alloc(MAX_IMAGE_BYTES + 1))),
    /larger than 10 MB/,
  ],
  [
    'a file that is cut short',
    (response) => response.writeHead(200, { 'content-length': 9 }).write('a', () => response.destroy()),
    /closed the connection before the file was complete/,
  ],
])('%s is refused with its cause', async (_, handler, reason) => {
  expect(await reasonOf(downloader()((await serve(handler)).origin))).toMatch(reason);
});

test.each(['data:,a', 'file:a.png', 'a.png'])('%s is no address to download', async (url) => {
  expect(await reasonOf(downloader()(url))).toBe('The address is not an http or https URL.');
});

test('a file that never ends its last piece runs out of time', async () => {
  const { origin } = await serve((response) => response.write('a'));
  expect(await reasonOf(downloader({ timeoutSeconds: 0.2 })(origin))).toMatch(/did not send the file within 0.2 s/);
});

describe('a busy host', () => {
  const busy = (status, wait, times) => (response, _request, count) =>
    count > times ? response.end('picture') : response.writeHead(status, { 'retry-after': wait }).end();

  test.each([
    [429, '0'],
    [503, new Date(0).toUTCString()],
  ])('that answers %i with Retry-After: %s is asked again', async (status, wait) => {
    expect(await textOf(downloader()((await serve(busy(status, wait, 2))).origin))).toBe('picture');
  });

  test.each([
    ['stays busy', '0', 3],
    ['asks for a long wait', '3600', 1],
  ])('that %s is given up', async (_, wait, tries) => {
    const { origin, requests } = await serve(busy(429, wait, 9));
    expect(await reasonOf(downloader()(origin))).toMatch(/answered 429/);
    expect(requests).toHaveLength(tries);
  });
});

test('a host that has timed out three times running is not asked again', async () => {
  const { origin } = await serve(() => {});
  const download = downloader({ timeoutSeconds: 0.1 });
  const reasons = [];
  for (let count = 0; count < 4; count++) reasons.push(await reasonOf(download(origin)));
  expect(reasons[2]).toMatch(/did not send/);
  expect(reasons[3]).toMatch(/was not tried, since it gave no answer 3 times in a row/);
});

function resolveNoName() {
  const notFound = Object.assign(new Error('getaddrinfo ENOTFOUND'), { code: 'ENOTFOUND' });
  const lookup = vi.spyOn(dns, 'lookup').mockImplementation((_name, _options, done) => setImmediate(done, notFound));
  syncBuiltinESMExports();
  onTestFinished(() => {
    lookup.mockRestore();
    syncBuiltinESMExports();
  });
  return lookup;
}

test('a name that was not found three times running is not looked up again, and other hosts still work', async () => {
  const { origin, port } = await serve((response) => response.end('picture'));
  const lookup = resolveNoName();
  const download = downloader();
  const url = `http://localhost:${port}/`;
  for (let count = 0; count < 3; count++) expect(await reasonOf(download(url))).toMatch(/could not be resolved/);
  expect(await reasonOf(download(url))).toMatch(/was not tried/);
  expect(lookup).toHaveBeenCalledTimes(3);
  expect(await textOf(download(origin))).toBe('picture');
});

test('a download never goes through a proxy, and says so when it gets no connection', async () => {
  const proxy = await serve((response) => response.end('private'));
  vi.stubEnv('http_proxy', proxy.origin).stubEnv('no_proxy', 'direct.invalid');
  onTestFinished(() => vi.unstubAllEnvs());
  resolveNoName();
  expect(await reasonOf(downloader()('http://old.invalid/'))).toBe(
    'The name old.invalid could not be resolved. Downloads do not use the proxy in http_proxy, which could reach private addresses.',
  );
  expect(await reasonOf(downloader()('http://direct.invalid/'))).toBe('The name direct.invalid could not be resolved.');
  expect(proxy.connections).toBe(0);
});

test.each([
  ['one host', 1, 3],
  ['all hosts', 4, 8],
])('%s get only a few requests at a time', async (_, hostCount, most) => {
  const total = 12;
  const held = [];
  const counts = { answered: 0, mostAtOnce: 0 };
  // Answers one only when no more may come, so a lower limit would never finish.
  function hold(response) {
    counts.mostAtOnce = Math.max(counts.mostAtOnce, held.push(response));
    setImmediate(() => {
      for (; held.length && held.length >= Math.min(most, total - counts.answered); counts.answered++)
        held.shift().end();
    });
  }
  const hosts = await Promise.all(Array.from({ length: hostCount }, () => serve(hold)));
  const download = downloader();
  await Promise.all(Array.from({ length: total }, (_, index) => download(hosts[index % hostCount].origin)));
  expect(counts).toEqual({ answered: total, mostAtOnce: most });
});
