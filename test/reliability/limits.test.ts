import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { EMAIL, newLocation, noise, PASSWORD, picture } from '../support/blog.ts';
import { visitor } from '../support/http.ts';
import { callOnce, openWithAdmin, serveAt } from '../support/instances.ts';
import { postMessage } from '../support/mcp.ts';

const MB = 2 ** 20;

/** The main thread's heap is capped, so that passing the cap ends the server. Workers cap their own. */
async function cappedServer(flags) {
  const location = await newLocation();
  const { token } = await openWithAdmin(location);
  const server = await serveAt(location, flags, { NODE_OPTIONS: '--max-old-space-size=256' });
  return {
    ...server,
    token,
    call: (name, input) => callOnce(server.endpoint, token, name, input),
    async expectAlive() {
      expect((await fetch(`${server.origin}/healthz`)).status).toBe(200);
      if (process.platform !== 'linux') return;
      expect(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${server.child.pid}/status`, 'utf8'))[1] / 1024).toBeLessThan(
        1000,
      );
    },
  };
}

/** The answer to a body that would go on for a terabyte, which only a refusal in mid-stream can give. */
function sendEndlessly(url, method, headers) {
  return new Promise((resolve, reject) => {
    const outgoing = request(url, { method, headers }, ({ statusCode }) =>
      resolve(outgoing.destroy() && statusCode),
    ).on('error', reject);
    const piece = Buffer.alloc(MB, ' ');
    Readable.from(Array(MB).keys())
      .map(() => piece)
      .pipe(outgoing);
  });
}

test('text and requests: just under each limit is served, and far over is refused by name', async () => {
  const { call, endpoint, token, expectAlive } = await cappedServer();
  const topics = (count) => Array.from({ length: count }, (_, index) => `t${index}`);
  const largest = { title: '𠮷'.repeat(300), body: '𠮷'.repeat(1_000_000), topics: topics(30) };
  expect(await call('create_article', largest)).toMatchObject({ id: 1, title: largest.title });
  expect(JSON.stringify(await call('get_article', { id: 1 })).length).toBeLessThan(10_500);
  expect((await call('get_article', { id: 1, max_chars: 2_000_000 })).body).toBe(largest.body);
  for (const [field, value, limit] of [
    ['title', 'a'.repeat(15 * MB), '300 characters'],
    ['body', 'a'.repeat(15 * MB), '1,000,000 characters'],
    ['topics', topics(90_000), '30 topics'],
  ]) {
    expect((await call('create_article', { title: 'a', body: '', [field]: value })).error).toContain(limit);
  }

  const ping = (meta) => `{"jsonrpc":"2.0","id":1,"method":"ping","params":{"a":${meta}}}`;
  const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
  const answerTo = (message) => postMessage(endpoint, token, message).then((response) => response.text());
  expect(await answerTo(ping(nested(62)).padEnd(16 * MB))).toContain('"result"');
  expect(await answerTo(ping(nested(7 * MB)))).toContain('64 deep');
  expect(await answerTo(`[${Array(10_000).fill(ping(1))}]`)).toContain('never a batch');
  expect(await sendEndlessly(endpoint, 'POST', { authorization: `Bearer ${token}` })).toBe(413);
  await expectAlive();
});

test('images: just under each limit is served, and far over is refused by name', async () => {
  const { call, expectAlive } = await cappedServer();
  const upload = async (image) => call('upload_image', { alt: '', data_base64: image.toString('base64') });
  const heavy = await noise(1850, 1850).png({ compressionLevel: 0 }).toBuffer();
  expect(heavy.length / MB).toBeGreaterThan(9.7);
  expect((await upload(heavy)).url).toBeDefined();
  expect((await upload(await picture(7070, 7070).jpeg().toBuffer())).url).toBeDefined();

  const vast = await picture().jpeg().toBuffer();
  const frame = vast.indexOf(Buffer.from([0xff, 0xc0]));
  for (const at of [5, 7]) vast.writeUInt16BE(60_000, frame + at);
  expect((await upload(vast)).error).toContain('50 megapixels');
  expect(await sendEndlessly((await call('upload_image', { alt: '' })).upload_url, 'PUT')).toBe(413);
  await expectAlive();
});

test('rates: the 240th request of a minute is served, and no later one', async () => {
  const { endpoint, token, expectAlive } = await cappedServer(['--rate-limit', '240']);
  for (const [secret, status] of [
    [token, 200],
    ['guess', 401],
  ]) {
    const counts = { [status]: 0, 429: 0 };
    for (let wave = 0; wave < 10; wave++) {
      for (const response of await Promise.all(Array.from({ length: 60 }, () => postMessage(endpoint, secret))))
        counts[response.status]++;
    }
    expect(counts).toEqual({ [status]: 240, 429: 360 });
  }
  await expectAlive();
});

test('pathological Markdown of the greatest length is refused by name, or goes all the way to a reader', {
  timeout: 300_000,
}, async () => {
  const { call, origin, expectAlive } = await cappedServer();
  const admin = visitor(origin);
  await admin.post('/admin/sign-in', { email: EMAIL, password: PASSWORD });
  const outcomes = new Set();
  for (const unit of [
    '[',
    '*a ',
    '> ',
    '- ',
    '`a``',
    '![a](',
    '<!--',
    '$',
    ':::details\n',
    '|a',
    '# a\n',
    '[^a]',
    '\u0301',
  ]) {
    const { id, error, url } = await call('create_article', {
      title: '記事',
      body: unit.repeat(1_000_000 / unit.length),
    });
    outcomes.add(error ? 'refused' : 'served');
    if (error) {
      expect(error, unit).toMatch(/Markdown elements|takes more than/);
      continue;
    }
    const { review_url } = await call('publish_article', { id, revision: 1 });
    expect(await admin.text(review_url), unit).toContain('Approve');
    await admin.post(`${review_url}/approve`);
    expect(await visitor(origin).status(url), unit).toBe(200);
  }
  expect(outcomes.size).toBe(2);
  await expectAlive();
});

test('a body of the greatest length is saved, though none of its comments is ever closed', async () => {
  const { call } = await cappedServer();
  expect(await call('create_article', { title: '記事', body: 'a<!--'.repeat(200_000) })).toMatchObject({ revision: 1 });
});
