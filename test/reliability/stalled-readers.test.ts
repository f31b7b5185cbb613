import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { inCardQueue, inUploadQueue } from '../../src/blog/images/queues.ts';
import { addImage } from '../../src/blog/images/uploads.ts';
import { createPreviewLink } from '../../src/blog/review/preview-links.ts';
import { noise, startBlog } from '../support/blog.ts';
import { postMessage } from '../support/mcp.ts';
import { heldBytes } from '../support/memory.ts';
import { onEachDatabase } from '../support/needs.ts';

const MB = 2 ** 20;

/** Sends its requests on one connection, and reads nothing once an answer has begun. */
async function stall(origin, paths) {
  const { host, port } = new URL(origin);
  const socket = connect(Number(port), '127.0.0.1').on('error', () => {});
  onTestFinished(() => void socket.destroy());
  socket.write(paths.map((path) => `GET ${path} HTTP/1.1\r\nHost: ${host}\r\n\r\n`).join(''));
  await once(socket, 'readable');
  return socket;
}

onEachDatabase((database) => {
  test('readers who stop reading hold a chunk of an image each, and others get all of it', async () => {
    const { blog, person, published, origin, reader } = await startBlog({ database });
    const png = await noise(1750, 1750).png({ compressionLevel: 0 }).toBuffer();
    const { path, markdown } = await addImage(blog, person, '', png);
    await published({ body: markdown });
    const shared = `/previews/${await createPreviewLink(blog, person, 1, 1)}${path}`;
    const whole = Buffer.from(await (await reader.request(path)).arrayBuffer());
    expect(whole.length).toBeGreaterThan(8 * MB);

    for (const [name, connections] of Object.entries({
      public: Array(10).fill([path]),
      'through a preview link': Array(10).fill([shared]),
      pipelined: [Array(300).fill(path)],
    })) {
      const before = await heldBytes();
      await Promise.all(connections.map((paths) => stall(origin, paths)));
      expect(whole.equals(Buffer.from(await (await reader.request(shared)).arrayBuffer())), name).toBe(true);
      await expect.poll(async () => (await heldBytes()) - before, { message: name }).toBeLessThan(8 * MB);
    }
  });

  test("a HEAD or a 304 reads none of an image's bytes, and a missing chunk breaks the connection", async () => {
    const { blog, person, published, reader, logLines } = await startBlog({ database });
    const { path, markdown } = await addImage(blog, person, '', await noise(300, 300).png().toBuffer());
    await published({ body: markdown });
    const whole = await reader.request(path);
    const { byteLength } = await whole.arrayBuffer();
    await blog.db.deleteFrom('image_chunks').execute();

    const head = await reader.request(path, { method: 'HEAD' });
    expect([head.status, head.headers.get('content-length')]).toEqual([200, `${byteLength}`]);
    expect((await reader.request(path, { headers: { 'if-none-match': whole.headers.get('etag') } })).status).toBe(304);
    expect(logLines.join()).not.toContain('deleted while');
    await expect(reader.text(path)).rejects.toThrow();
    expect(logLines.join()).toContain('deleted while');
  });
});

test('large pages that nobody reads are dropped past 32 MB, and one that many share counts once', async () => {
  const { blog, person, published, origin, reader } = await startBlog();
  // Escaped, each quote takes six bytes.
  await published({ body: '"'.repeat(1_000_000) });
  const preview = `/previews/${await createPreviewLink(blog, person, 1, 1)}`;
  const sharing = await Promise.all(Array.from({ length: 8 }, () => stall(origin, ['/articles/hello'])));
  const whole = await reader.text('/articles/hello');
  for (const socket of sharing)
    expect(Buffer.concat(await socket.end().toArray()).length).toBeGreaterThan(whole.length);

  const before = await heldBytes();
  await Promise.all(Array.from({ length: 16 }, () => stall(origin, [preview])));
  expect((await heldBytes()) - before).toBeLessThan(48 * MB);
  expect(await reader.text(preview)).toContain('</html>');
});

test.each([
  ['a tool', { method: 'tools/call', params: { name: 'get_article', arguments: { id: 1, max_chars: 1e6 } } }],
  ['a resource', { method: 'resources/read', params: { uri: 'ringi://articles/1' } }],
])("a token's unread answers from %s stop at 32 MB, until they are dropped", async (_, message) => {
  const { draft, endpoint, token } = await startBlog();
  // JSON spells each in six bytes, which is more than a socket's buffers take.
  await draft({ body: '\u0001'.repeat(1_000_000) });
  const headers = {
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  const unread = [];
  for (let count = 0; count < 8; count++) {
    const sent = request(endpoint, { method: 'POST', headers, agent: false });
    const [response] = await once(sent.end(JSON.stringify({ jsonrpc: '2.0', id: 1, ...message })), 'response');
    await once(response, 'readable');
    unread.push(response);
  }
  const answer = async () => (await (await postMessage(endpoint, token, message)).text()).slice(0, 300);
  expect(await answer()).toContain('32 MB of unread answers');
  expect((await draft()).id, 'a write').toBe(2);
  for (const response of unread) response.destroy();
  await expect.poll(answer).toContain('Hello');
});

test('the page cache keeps nothing of a long query', async () => {
  const { reader } = await startBlog();
  const search = async (from, count) => {
    for (let number = from; number < from + count; number++)
      await reader.text(`/search?q=${number}${'x'.repeat(15_000)}`);
  };
  // The first few hundred requests also leave compiled code behind.
  await search(0, 600);
  const before = await heldBytes();
  await search(600, 500);
  expect(((await heldBytes()) - before) / 500).toBeLessThan(10_000);
});

test('at most two images are worked on at once, and an upload does not wait for every card', async () => {
  const order = [];
  let running = 0;
  const work = (name) => async () => {
    expect(++running).toBeLessThanOrEqual(2);
    await setImmediate();
    running--;
    order.push(name);
  };
  const cards = Array.from({ length: 20 }, () => inCardQueue(work('card')));
  await Promise.all([...cards, inUploadQueue(work('upload'))]);
  expect(order.indexOf('upload')).toBeLessThanOrEqual(2);
});

test('an uncached page is compressed and sent before most of a crowd of cards', async () => {
  const { published, reader } = await startBlog();
  const slugs = Array.from({ length: 20 }, (_, index) => `a${index}`);
  for (const slug of slugs) await published({ slug });
  let drawn = 0;
  const cards = slugs.map((slug) => reader.text(`/articles/${slug}/card.png`).then(() => drawn++));
  await Promise.race(cards);
  expect((await reader.request('/articles/a0')).headers.get('content-encoding')).not.toBeNull();
  expect(drawn).toBeLessThan(10);
  await Promise.all(cards);
});
