import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DAY, setClock } from '../support/blog.ts';
import { connectApp, startGateway } from '../support/gateway.ts';
import { serveOnLoopback } from '../support/http.ts';
import { ERAS } from '../support/mcp.ts';
import { remoteShop } from '../support/shop.ts';
import { pageOf, textOf } from '../support/team.ts';

const REFUND = { order: 'A1', yen: 5000 };
const REFUNDED = { content: [{ type: 'text', text: 'Refunded 5000.' }], structuredContent: { refunded: 5000 } };
const people = { aoki: 'writer', baba: 'editor' };

async function start(rules, options) {
  const shop = await remoteShop();
  return Object.assign(await startGateway({ shop: { ...shop.entry, rules } }, { people, ...options }), { shop });
}

describe.each(ERAS)('in the %s era', (era) => {
  test('a held call runs once its route has approved, and a repeat fetches its result once', async () => {
    const rule = { tool: 'refund', action: 'hold', route: ['editor', 'chief@example.com'], notRequester: true };
    const { aoki, baba, chief, shop, origin } = await start([rule], { era });
    // With the tool's output schema known, the client would throw on a wrong shape.
    await aoki.names();
    const request = await aoki.hold('shop__refund', REFUND);
    expect(request).toEqual({
      approval_id: expect.any(String),
      state: 'pending',
      review_url: origin + pageOf(request),
    });
    expect(await aoki.refusal('shop__refund', { yen: 5000, order: 'A1' })).toContain(request.review_url);

    await baba.approve(request);
    expect((await aoki.read(request)).steps.map(({ state }) => state)).toEqual(['stamped', 'next']);
    expect(shop.calls()).toEqual([]);
    await chief.approve(request);
    await expect.poll(() => chief.see(request)).toContain('It ran on');

    expect(await aoki.use('shop__refund', REFUND)).toMatchObject(REFUNDED);
    const second = await aoki.hold('shop__refund', REFUND);
    expect(second.approval_id).not.toBe(request.approval_id);
    expect(await baba.see(second)).toContain('The same call was approved before');
    expect(shop.calls()).toEqual([{ name: 'refund', arguments: REFUND }]);
  });
});

test("get_approval waits for the result, and only the asker's apps can read it", async () => {
  const { aoki, baba, origin, newToken } = await start();
  const request = await aoki.hold('shop__refund', REFUND);
  expect((await baba.hold('shop__refund', REFUND)).approval_id).not.toBe(request.approval_id);
  const otherApp = await connectApp(origin, await newToken(aoki.email));
  const waiting = otherApp.read(request, 50);
  await baba.approve(request, { note: 'Fine.' });
  expect(await waiting).toMatchObject({ state: 'approved', outcome: 'succeeded', note: 'Fine.', result: REFUNDED });

  expect(await baba.refusal('get_approval', { approval_id: request.approval_id })).toContain('There is no approval');
  expect(await baba.see(request)).not.toContain('Refunded 5000.');
  expect(await aoki.see(request)).toContain('Refunded 5000.');
  expect((await aoki.read(request)).result).toEqual(REFUNDED);
  expect((await aoki.call('list_approvals')).approvals).toMatchObject([
    { outcome: 'succeeded', summary: 'order: "A1", yen: 5000' },
  ]);
  // It has been collected.
  await aoki.hold('shop__refund', REFUND);
});

test('a repeat is told of a rejection once, and the one after that is the next round', async () => {
  const { aoki, baba, shop } = await start();
  const request = await aoki.hold('shop__refund', REFUND);
  await baba.comment(request, { text: 'Why so much?' });
  const [{ id: comment_id }] = (await aoki.read(request)).comments;
  expect(await baba.refusal('reply_to_comment', { comment_id, text: 'Not mine.' })).toContain('There is no comment');
  await aoki.call('reply_to_comment', { comment_id, text: 'It arrived broken.' });
  expect(await baba.see(request)).toContain('It arrived broken.');
  await baba.reject(request, { note: 'Send a new one.' });

  expect(await aoki.refusal('shop__refund', REFUND)).toContain('rejected this call, with the note "Send a new one."');
  expect(await baba.see(await aoki.hold('shop__refund', REFUND))).toMatch(/Round 2.*Send a new one/);
  expect(shop.calls()).toEqual([]);
});

test('an app that declares the Tasks extension gets a task', async () => {
  const { aoki, baba, origin, shop } = await start();
  async function tasksOf({ token }) {
    const tasks = new TasksClientExtension();
    const client = new Client(
      { name: 'test', version: '1' },
      { versionNegotiation: { mode: { pin: '2026-07-28' } }, extensions: [tasks] },
    );
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    await client.connect(new StreamableHTTPClientTransport(new URL(`${origin}/api/gateway`), { requestInit }));
    onTestFinished(() => client.close());
    return tasks;
  }
  const tasks = await tasksOf(aoki);
  const begin = async (yen) => (await tasks.callTool({ name: 'shop__refund', arguments: { ...REFUND, yen } })).task;
  const requestOf = ({ taskId }) => ({ approval_id: taskId });
  const [approved, rejected, cancelled] = [await begin(5000), await begin(6000), await begin(7000)];
  expect(approved).toMatchObject({
    status: 'working',
    statusMessage: expect.stringContaining(pageOf(requestOf(approved))),
  });
  expect((await begin(5000)).taskId).toBe(approved.taskId);

  const stranger = await tasksOf(baba);
  await expect(stranger.get(approved.taskId)).rejects.toThrow('Task not found');
  await expect(stranger.cancel(approved.taskId)).rejects.toThrow('Task not found');
  await tasks.cancel(cancelled.taskId);
  expect((await baba.approve(requestOf(cancelled))).status).toBe(409);
  await baba.reject(requestOf(rejected));
  await baba.approve(requestOf(approved));

  const ending = ({ taskId }) => tasks.waitFor(taskId, { pollIntervalMs: 20 });
  expect(await ending(approved)).toMatchObject({ status: 'completed', result: REFUNDED });
  expect(await ending(rejected)).toMatchObject({ status: 'completed', result: { isError: true } });
  expect(await ending(cancelled)).toMatchObject({ status: 'cancelled' });
  expect(shop.calls()).toHaveLength(1);
});

test('the page shows every argument whole, and points out what could be missed', async () => {
  const { aoki, baba } = await start();
  const token = `ghp_${'a1B2c3D4e5'.repeat(3)}f6G7h8`;
  const long = `${'あ'.repeat(30_000)}THE END`;
  const note = {
    '<b>key\u200b</b>': ['<script>', '', 0.1 + 0.2, 2 ** 53, null, {}, '7', 'a\u202eb\0\ud800\rc\u00a0'],
    long,
    command: `ls${' '.repeat(200)}; rm -rf /`,
    password: 'hunter2',
    text: `鍵は${token}です`,
  };
  const request = await aoki.hold('shop__refund', { order: 'A1', yen: 123_456_789_012, note, extra: true });
  const html = await baba.browser.text(pageOf(request));
  const shown = textOf(html).replaceAll('&lt;', '<').replaceAll('&gt;', '>');
  for (const expected of [
    'Run shop: refund',
    'through the token “ Claude ” · aoki@example.com',
    'Pays money back to a customer.',
    'yen The amount. 123456789012 number',
    '0.30000000000000004 number 9007199254740992 number null no value {} empty object 7 text',
    'a <U+202E> b <U+0000><U+D800><U+000D> c <U+00A0>',
    `${long} text · 30,007 characters`,
    'would go to the server note › password note › text: github',
    'read on to the end note › command',
    'does not describe extra',
    'uses its defaults notify true',
  ])
    expect(shown).toContain(expected);
  expect(shown).toMatch(/Invisible characters.*U\+200B \(1\).*#8: U\+202E U\+0000 U\+D800 U\+000D U\+00A0 \(5\)/);
  expect(html).not.toMatch(/<script>|<b>|[\u200b\u202e]/);
});

test('the team’s chat hears of a call and of its failure, without its arguments', async () => {
  const messages = [];
  const chat = await serveOnLoopback(async (request, response) => {
    messages.push(JSON.parse(Buffer.concat(await request.toArray())).text);
    response.end();
  });
  const { aoki, baba } = await start([], { webhook: new URL(chat.origin) });
  const request = await aoki.hold('shop__act', { result: { content: [], isError: true }, private: 'words' });
  await baba.approve(request);
  await expect.poll(() => messages.length).toBe(3);
  expect(messages[0]).toMatch(/aoki \(Claude\) asks to run .*shop: act/);
  expect(messages[2]).toContain('was approved, but failed');
  expect(messages.join()).not.toContain('words');
});

test('arguments, pending requests and results have limits', async () => {
  const site = await start();
  const { aoki, baba } = site;
  expect(await aoki.refusal('shop__act', { text: 'x'.repeat(256 * 1024) })).toContain('at most 256 KB');
  const image = { type: 'image', data: 'QUJD'.repeat(2000), mimeType: 'image/png' };
  const [large, picture] = [
    await aoki.hold('shop__act', { size: 8 * 2 ** 20 }),
    await aoki.hold('shop__act', { result: { content: [image] } }),
  ];
  for (const request of [large, picture]) await baba.approve(request);
  expect(await aoki.read(large, 20)).toMatchObject({
    outcome: 'succeeded',
    message: expect.stringContaining('limit of 8 MB'),
  });
  const { content, structuredContent } = await aoki.use('get_approval', {
    approval_id: picture.approval_id,
    wait_seconds: 20,
  });
  expect([content[1], structuredContent.result.content]).toEqual([image, [{ type: 'image', attached: true }]]);

  for (let number = 0; number < 50; number++) await aoki.hold('shop__act', { number });
  expect(await aoki.refusal('shop__act', { number: 50 })).toContain('50 pending requests');
  await aoki.hold('shop__act', { number: 49 });

  setClock(Date.now() + 7 * DAY);
  expect((await aoki.read(picture)).message).toContain('kept for 7 days, and is gone');
  await expect.poll(() => site.blog.db.selectFrom('call_results').selectAll().execute()).toEqual([]);
});
