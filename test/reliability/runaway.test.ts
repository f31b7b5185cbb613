import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { askToPublish } from '../../src/blog/publishing/requests/asking.ts';
import { inTokenQueue } from '../../src/blog/worker/token-queues.ts';
import { DAY, noise, setClock, startBlog } from '../support/blog.ts';
import { postMessage } from '../support/mcp.ts';
import { onEachDatabase } from '../support/needs.ts';

onEachDatabase((database) => {
  test('a token stores 500 MB a day, text and images together, and still reads after that', async () => {
    setClock('2030-01-01T12:00:00Z');
    const { blog, draft, refusal, call, secondAgent } = await startBlog({ database });
    await blog.db
      .updateTable('tokens')
      .set({ stored_on: '2030-01-01', stored_bytes: 499.5 * 2 ** 20 })
      .execute();
    const body = '字'.repeat(150_000);
    await draft({ body });
    const data_base64 = (await noise(300, 300).png().toBuffer()).toString('base64');
    expect(await refusal('upload_image', { alt: '', data_base64 })).toContain('500 MB a day');
    expect(await refusal('update_article', { id: 1, base_revision: 1, title: 'b' })).toContain('500 MB a day');
    expect((await call('get_article', { id: 1 })).revision).toBe(1);
    await (await secondAgent()).call('create_article', { title: 'b', body });
    setClock(Date.now() + DAY / 2);
    expect((await draft({ body })).id).toBe(3);
  });

  test('a token has 200 pending requests', async () => {
    const { blog, person, draft, refusal, ask, approve } = await startBlog({ database });
    const article = await draft();
    const first = await ask(article, '2999-01-01T00:00:00Z');
    const agent = { kind: 'agent', adminId: person.adminId, tokenId: 1, scope: 'write' };
    for (let year = 3000; year < 3199; year++) {
      await askToPublish(blog, agent, { id: 1, revision: 1, publish_at: `${year}-01-01T00:00:00Z` });
      // SQLite never yields, and the client needs its timers to drop an idle connection before the server does.
      await setImmediate();
    }
    expect(await refusal('publish_article', { id: 1, revision: 1 })).toContain('200 pending requests');
    await approve(first);
    expect((await ask(article)).state).toBe('pending');
  });
});

test('a token has 50 open streams, and closing one makes room', async () => {
  const { client } = await startBlog();
  const listen = () => client.listen({ resourcesListChanged: true });
  const streams = await Promise.all(Array.from({ length: 50 }, listen));
  await expect(listen()).rejects.toThrow('50 open streams');
  await streams[0].close();
  await expect.poll(() => listen().then(() => 'open', String)).toBe('open');
});

test.each([
  [200, 10, '200 open requests'],
  [4, 16 * 2 ** 20, '64 MB under way'],
])('%i slow requests of %i bytes hold up only their own token', async (count, length, limit) => {
  const { endpoint, token, newToken } = await startBlog();
  const headers = { authorization: `Bearer ${token}`, 'content-length': length };
  // Once the one too many is refused, the others are all held. Probing until then could take one's place.
  const slow = Array.from({ length: count + 1 }, () =>
    request(endpoint, { method: 'POST', headers, agent: false }).on('error', () => {}),
  );
  const drop = () => slow.map((one) => one.destroy());
  onTestFinished(() => void drop());
  for (const one of slow) one.write('{');
  const [refused] = await Promise.any(slow.map((one) => once(one, 'response')));
  expect(await text(refused), 'the one too many').toContain(limit);
  expect(await (await postMessage(endpoint, token)).text(), 'a later request').toContain(limit);
  expect((await postMessage(endpoint, await newToken())).status).toBe(200);
  drop();
  await expect.poll(async () => (await postMessage(endpoint, token)).status).toBe(200);
});

test('a request whose headers never end is dropped', async () => {
  const socket = connect(Number(new URL((await startBlog()).origin).port), '127.0.0.1');
  await once(socket, 'connect');
  socket.write('POST /api/mcp HTTP/1.1\r\n');
  expect(await text(socket)).toMatch(/^HTTP\/1.1 408/);
});

test("a token's heavy work waits for its own, and for nobody else's", async () => {
  const done = [];
  let release = () => {};
  const work = (actor, name) => inTokenQueue(actor, async () => done.push(name));
  const stuck = inTokenQueue({ kind: 'agent', tokenId: 1 }, () => new Promise((_, reject) => (release = reject)));
  const behind = work({ kind: 'agent', tokenId: 1 }, 'same');
  await Promise.all([work({ kind: 'agent', tokenId: 2 }, 'other'), work({ kind: 'person' }, 'person')]);
  expect(done.toSorted()).toEqual(['other', 'person']);
  release(new Error('too complex'));
  await Promise.all([expect(stuck).rejects.toThrow('too complex'), behind]);
  expect(done.at(-1)).toBe('same');
});
