import { describe, expect, test } from 'vitest';
import { setClock } from '../support/blog.ts';
import { PASS_ALL, startGateway } from '../support/gateway.ts';
import { localShop, remoteShop, TOOLS } from '../support/shop.ts';

const people = { aoki: 'writer', baba: 'editor' };
const textOf = async (call) => (await call).content[0].text;

describe.each([
  ['local', localShop],
  ['remote', remoteShop],
])('with a %s server', (_, startShop) => {
  test("one person's state never shows to another, and a held call runs in its asker's", async () => {
    const shop = await startShop();
    const rules = [{ tool: 'act', when: { held: { const: true } }, action: 'hold' }, ...PASS_ALL];
    const { aoki, baba } = await startGateway({ shop: { ...shop.entry, rules } }, { people });
    await aoki.use('shop__act', { remember: "aoki's cart" });
    expect(await textOf(baba.use('shop__act', { recalls: true }))).toBe('nothing');
    await aoki.names();
    const request = await aoki.hold('shop__act', { recalls: true, held: true });
    await baba.approve(request);
    expect((await aoki.read(request, 20)).result.content[0].text).toBe("aoki's cart");
  });

  test('a server that goes away during a call works again at the next', async () => {
    const shop = await startShop();
    const { chief } = await startGateway({ shop: { ...shop.entry, rules: PASS_ALL } });
    expect(await chief.refusal('shop__act', { exits: true })).toContain('may or may not have taken effect');
    expect(await textOf(chief.use('shop__act'))).toBe('done');
    expect(shop.calls()).toHaveLength(2);
  });
});

test.each([404, 400, 500])(
  'calls work again after a restart of a server that answers an old session with %i',
  async (forgottenStatus) => {
    const shop = await remoteShop({ forgottenStatus });
    const { chief } = await startGateway({ shop: { ...shop.entry, rules: PASS_ALL } });
    await chief.use('shop__act');
    await shop.stop();
    await shop.start();
    // Only 404 says that nothing was done, so only that call can be sent again.
    const first = await chief.use('shop__act');
    if (forgottenStatus === 404) expect(first.isError).toBeUndefined();
    expect(await textOf(chief.use('shop__act'))).toBe('done');
  },
);

test('processes start on use, keep to their cap, and stop when idle', async () => {
  const shop = localShop();
  const limits = { maxProcesses: 2, idleMs: 120_000 };
  const { aoki, baba, chief } = await startGateway({ shop: { ...shop.entry, rules: PASS_ALL } }, { people, limits });
  for (const person of [aoki, baba, chief]) expect(await person.names()).toHaveLength(4);
  await expect.poll(shop.processes).toEqual([]);
  expect(shop.received('initialize')).toHaveLength(1);

  await Promise.all([1, 2, 3].map(() => aoki.use('shop__act', { remember: 'aoki' })));
  expect(shop.processes()).toHaveLength(1);
  await baba.use('shop__act');
  await aoki.use('shop__act');
  await chief.use('shop__act');
  expect(shop.processes()).toHaveLength(2);
  expect(await textOf(aoki.use('shop__act', { recalls: true }))).toBe('aoki');

  setClock(Date.now() + 61_000);
  await chief.see('/admin/servers');
  expect(await textOf(aoki.use('shop__act', { recalls: true }))).toBe('aoki');
  setClock(Date.now() + 121_000);
  await expect.poll(shop.processes).toEqual([]);
});

test('a server that hangs, or is dead, holds up neither the list nor the others', async () => {
  const [hung, dead, well] = [await remoteShop(), await remoteShop(), await remoteShop()];
  const entries = Object.entries({ hung, dead, well }).map(([name, { entry }]) => [
    name,
    { ...entry, rules: PASS_ALL, startupTimeout: 600_000 },
  ]);
  const { chief } = await startGateway(Object.fromEntries(entries));
  hung.behave({ stallsAt: 'initialize' });
  await dead.stop();
  expect(await chief.names()).toHaveLength(12);
  expect(await textOf(chief.use('well__act'))).toBe('done');
  expect(await chief.refusal('dead__act')).toMatch(/Nothing is listening.*\nNothing was sent/);
  hung.behave({ stallsAt: undefined });
});

test.each([
  ['refuses it', { token: 'a-newer-token' }, 'The token was refused (HTTP 401)'],
  ['lists no tools', { tools: [] }, 'It lists no tools'],
])("when a server's token expires and it %s, the tools stay and say why they fail", async (_, behaviour, cause) => {
  const shop = await remoteShop({ token: 'the-first-token' });
  const entry = { ...shop.entry, headers: { Authorization: 'Bearer the-first-token' }, rules: PASS_ALL };
  const { aoki, chief, logLines } = await startGateway({ shop: entry }, { people });
  await aoki.use('shop__act');
  shop.behave(behaviour);

  expect(await aoki.names()).toHaveLength(4);
  const told = [await aoki.refusal('shop__act'), await chief.see('/admin/servers'), logLines.join()];
  for (const text of told) expect(text).toContain(cause);
  expect(told.join()).not.toContain('the-first-token');
  expect(await aoki.see('/admin/servers')).toContain('shop failing An owner can see the cause');

  shop.behave({ token: 'the-first-token', tools: undefined });
  expect(await textOf(aoki.use('shop__act'))).toBe('done');
  expect(await chief.see('/admin/servers')).toContain('shop working Check now [protocol] shop 1 speaks revision');
});

test('no two tools get one name, and none is too long for a provider', async () => {
  const named = (...names) => remoteShop({ tools: names.map((name) => ({ name, inputSchema: { type: 'object' } })) });
  const long = 'x'.repeat(100);
  const shops = {
    a: await named('b__c', `${long}1`, `${long}2`, 'a.b', 'a/b', '返金'),
    a__b: await named('c'),
    店: await named('c'),
    蔵: await named('c'),
  };
  const { chief } = await startGateway(
    Object.fromEntries(Object.entries(shops).map(([name, { entry }]) => [name, { ...entry, rules: PASS_ALL }])),
  );
  const names = await chief.names();
  expect(new Set(names).size).toBe(9);
  for (const name of names) {
    expect(name).toMatch(/^[a-zA-Z][\w-]{0,62}$/);
    await chief.use(name);
  }
  for (const shop of Object.values(shops))
    expect(shop.calls().map(({ name }) => name)).toEqual(shop.behaviour().tools.map(({ name }) => name));
});

test('the Servers page says what happens to each tool and by which rule, and what is wrong with the rules', async () => {
  const faulty = { name: 'faulty', inputSchema: { type: 'object', properties: { a: { $ref: '#/nowhere' } } } };
  const shop = await remoteShop({ tools: [...TOOLS, faulty] });
  const rules = [
    { tool: 'refund', when: { yen: { maximum: 3000 } }, action: 'pass' },
    { tool: 'refund', action: 'hold', route: ['editor', 'owner'], notRequester: true },
    { tool: 'refund', action: 'deny' },
    { tool: 'delete_*', action: 'deny' },
    { tool: 'drop_table', when: { tabel: { const: 'users' } }, action: 'deny' },
    { tool: 'drop_*', action: 'pass' },
  ];
  const { chief, logLines } = await startGateway({ shop: { ...shop.entry, trusted: true, rules } }, { people });
  const page = await chief.see('/admin/servers');
  for (const expected of [
    /shop__get_order passes No rule: read-only, on a trusted server/,
    /shop__refund if yen: {"maximum":3000} passes servers.json:7 refund otherwise held editor → owner \(not whoever asked\) servers.json:16/,
    /shop__act held editor No rule: the default/,
    /servers.json:25: the rule for "refund" never applies/,
    /servers.json:29: the rule for "delete_\*" matches no tool/,
    /servers.json:33: no tool that matches "drop_table" has an argument "tabel", so those tools are off/,
    /The arguments of "faulty" can't be checked/,
  ])
    expect(page).toMatch(expected);
  expect(logLines.join()).toContain('matches no tool');
  await expect(chief.use('shop__drop_table', { table: 'users' })).rejects.toThrow('Unknown tool');
  expect(await chief.see(await chief.hold('shop__faulty', {}))).toContain('could not be checked');
});

test("a pattern that would take for ever is given up, and the entry's own lists of tools are no change", async () => {
  const slow = { name: '命名', inputSchema: { type: 'object', properties: { name: { pattern: '^([a-z]+-?)*$' } } } };
  const shop = await remoteShop({ tools: [slow, ...TOOLS] });
  const site = await startGateway({ shop: shop.entry });
  const [{ name, description }] = (await site.chief.client.listTools()).tools;
  expect(description).toBe('(shop: 命名)');
  expect(await site.chief.refusal(name, { name: `${'a'.repeat(60)}修正` })).toContain('takes too long');
  await site.chief.hold(name, { name: 'fine' });

  await site.restart({ shop: { ...shop.entry, disabledTools: ['refund', 'wpie'] } });
  expect(await site.chief.names()).not.toContain('shop__refund');
  const page = await site.chief.see('/admin/servers');
  expect(page).toContain('names "wpie", which matches no tool');
  expect(page).not.toContain('No longer offered');
});
