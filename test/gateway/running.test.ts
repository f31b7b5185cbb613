import { describe, expect, test } from 'vitest';
import { changeRole, disableAdmin } from '../../src/accounts/people/admins.ts';
import { OPERATOR } from '../../src/audit/actor.ts';
import { DAY, newLocation, setClock } from '../support/blog.ts';
import { locationFlags, ringi } from '../support/command.ts';
import { connectApp, startGateway } from '../support/gateway.ts';
import { scratchFolder } from '../support/needs.ts';
import { localShop, remoteShop, withDescription } from '../support/shop.ts';
import { pageOf } from '../support/team.ts';

const REFUND = { order: 'A1', yen: 5000 };
const people = { aoki: 'writer', baba: 'editor', chiba: 'writer' };
const retry = ({ browser }, request) => browser.post(`${pageOf(request)}/retry`);

/** A call that was approved while its server was down. */
async function startUnsent() {
  const shop = await remoteShop();
  const site = await startGateway({ shop: shop.entry }, { people });
  const request = await site.aoki.hold('shop__refund', REFUND);
  await shop.stop();
  await site.baba.approve(request);
  expect(await site.aoki.read(request, 20)).toMatchObject({
    outcome: 'failed',
    message: expect.stringContaining('nothing has been sent'),
  });
  await shop.start();
  return Object.assign(site, { shop, request });
}

test('a call whose server was down waits for a person to try it again', async () => {
  const { aoki, baba, chiba, shop, request } = await startUnsent();
  expect(await aoki.refusal('shop__refund', REFUND)).toContain(`can try it again at ${request.review_url}`);
  expect(await baba.see(request)).toMatch(/Nothing has been sent.*Nothing is listening at.*Retry/);
  expect(await chiba.see('/admin/servers')).toMatch(/need a look Run shop: refund/);
  expect(await chiba.see(request)).not.toContain('Retry');
  expect((await retry(chiba, request)).status).toBe(403);
  expect(shop.calls()).toEqual([]);

  const answers = await Promise.all([retry(baba, request), retry(aoki, request)]);
  expect(answers.map(({ status }) => status).sort()).toEqual([303, 409]);
  await expect.poll(() => baba.see(request)).toContain('It ran on');
  expect((await aoki.use('shop__refund', REFUND)).structuredContent).toEqual({ refunded: 5000 });
  expect(shop.calls()).toHaveLength(1);
});

test('a person can give it up instead', async () => {
  const { aoki, baba, request } = await startUnsent();
  expect((await baba.browser.post(`${pageOf(request)}/retry`, { give_up: 1 })).status).toBe(303);
  expect((await retry(aoki, request)).status).toBe(409);
  expect(await aoki.refusal('shop__refund', REFUND)).toContain('has given it up');
});

test.each([
  [
    'its rule now passes it',
    (site, shop) => site.restart({ shop: { ...shop.entry, rules: [{ tool: '*', action: 'pass' }] } }),
  ],
  ['its tool has changed', (_, shop) => shop.behave({ tools: withDescription('refund', 'Changed.') })],
])('a repeat gets the result of a call that has run, even if %s', async (_, changeSomething) => {
  const shop = await remoteShop();
  const site = await startGateway({ shop: shop.entry });
  const request = await site.chief.hold('shop__refund', REFUND);
  await site.chief.approve(request);
  await expect.poll(() => site.chief.see(request)).toContain('It ran on');
  await changeSomething(site, shop);
  await site.chief.names();
  expect((await site.chief.use('shop__refund', REFUND)).structuredContent).toEqual({ refunded: 5000 });
  expect(shop.calls()).toHaveLength(1);
});

test('a day after its approval it can no longer be tried', async () => {
  const { aoki, baba, request } = await startUnsent();
  setClock(Date.now() + DAY);
  expect((await retry(baba, request)).status).toBe(409);
  await expect.poll(async () => (await aoki.use('shop__refund', REFUND))._meta['ringi/approval'].state).toBe('pending');
});

describe('just before it is sent, a call is checked again', () => {
  const withRule = (rule) => (site) =>
    site.restart({ shop: { ...site.shop.entry, rules: [{ tool: 'refund', ...rule }] } });
  test.each([
    ['the rule now denies it', withRule({ action: 'deny' }), 'no longer hold this call'],
    ['the route is longer', withRule({ action: 'hold', route: ['editor', 'owner'] }), 'no longer complete its route'],
    [
      'the entry leads elsewhere',
      (site) => site.restart({ shop: { url: `${site.shop.entry.url}?live` } }),
      'leads somewhere else',
    ],
    [
      'the tool has changed',
      ({ shop }) => shop.behave({ tools: withDescription('refund', 'Pays twice.') }),
      'no longer as it was',
    ],
    ['the asker is disabled', ({ blog, aoki }) => disableAdmin(blog, OPERATOR, aoki.email), 'its person is disabled'],
    ['the token is revoked', ({ aoki }) => aoki.browser.post('/admin/tokens/2/revoke'), 'no longer works'],
    [
      'the stamper is a writer now',
      ({ blog, baba }) => changeRole(blog, OPERATOR, baba.email, 'writer'),
      'no longer complete its route',
    ],
  ])('%s', async (_, changeSomething, cause) => {
    const site = await startUnsent();
    const { chief, shop, request } = site;
    await changeSomething(site);
    expect((await retry(chief, request)).status).toBe(303);
    await expect.poll(() => chief.see(request)).toContain(cause);
    expect((await retry(chief, request)).status).toBe(409);
    expect(shop.calls()).toEqual([]);
  });

  test('also when that changes while its server is starting', async () => {
    const shop = localShop();
    const { aoki, baba } = await startGateway({ shop: shop.entry }, { people });
    const request = await aoki.hold('shop__refund', REFUND);
    shop.behave({ stallsAt: 'tools/list' });
    const approving = baba.approve(request);
    await expect.poll(() => shop.received('tools/list').length).toBe(2);
    await aoki.browser.post('/admin/tokens/2/revoke');
    shop.behave({ stallsAt: undefined });
    await approving;
    await expect.poll(() => baba.see(request)).toContain('no longer works');
    expect(shop.calls()).toEqual([]);
  });
});

test.each([
  ['exits', { exits: true }, 'unknown', 'exited with code 7'],
  ['never answers', { hangs: true }, 'unknown', 'did not answer within 1 s', 1000],
  ['answers with an error', { error: { code: -32603, message: 'Out of stock' } }, 'failed', 'Out of stock'],
])('a call to a server that %s is never sent again', async (_, input, outcome, cause, timeout = 60_000) => {
  const shop = localShop();
  const { aoki, baba } = await startGateway({ shop: { ...shop.entry, timeout } }, { people });
  const request = await aoki.hold('shop__act', input);
  await baba.approve(request);
  await expect.poll(() => aoki.see(request)).toContain(cause);
  expect(await baba.see(request)).not.toContain('JSON-RPC error');
  expect((await retry(baba, request)).status).toBe(409);
  expect(await aoki.use('shop__act', input)).toMatchObject({ isError: true, _meta: { 'ringi/approval': { outcome } } });
  await aoki.hold('shop__act', input);
  expect(shop.calls()).toHaveLength(1);
});

test.each([
  [400, 'failed'],
  [401, 'failed'],
  [404, 'failed'],
  [503, 'unknown'],
])('a call that the server acts on and then answers with HTTP %i is not sent again', async (status, outcome) => {
  const shop = await remoteShop();
  const { chief } = await startGateway({ shop: shop.entry });
  const request = await chief.hold('shop__act', { status });
  await chief.approve(request);
  expect((await chief.read(request, 20)).outcome).toBe(outcome);
  expect((await retry(chief, request)).status).toBe(409);
  expect(shop.calls()).toHaveLength(1);
});

test('after a restart, waiting requests follow the file', async () => {
  const shop = await remoteShop();
  const twoSteps = { tool: '*', action: 'hold', route: ['editor', 'owner'] };
  const site = await startGateway({ shop: { ...shop.entry, rules: [twoSteps] } }, { people });
  const { aoki, baba } = site;
  const [kept, rerouted, denied, passed] = [
    await aoki.hold('shop__act', {}),
    await aoki.hold('shop__refund', REFUND),
    await aoki.hold('shop__drop_table', {}),
    await aoki.hold('shop__get_order', {}),
  ];
  for (const request of [kept, rerouted]) await baba.approve(request);

  const rules = [
    { tool: 'refund', action: 'hold', route: ['editor', 'Finance@example.com'] },
    { tool: 'drop_*', action: 'deny' },
    { tool: 'get_*', action: 'pass' },
    twoSteps,
  ];
  await site.restart({ shop: { ...shop.entry, rules } });
  expect((await aoki.read(kept)).steps[0].state).toBe('stamped');
  for (const request of [denied, passed])
    expect(await aoki.read(request)).toMatchObject({ state: 'superseded', reason: 'rule_changed' });
  expect(await aoki.read(rerouted)).toMatchObject({
    steps: [{ state: 'next' }, {}],
    message: expect.stringContaining('Nobody can complete'),
  });
  expect(await site.chief.see('/admin/servers')).toContain(
    'names finance@example.com, for whom there is no account yet',
  );

  await site.join('finance', 'writer');
  await expect.poll(async () => (await aoki.read(rerouted)).steps[1].people).toEqual(['finance']);
  await baba.approve(rerouted);
  await site.finance.approve(rerouted);
  expect((await aoki.read(rerouted, 20)).outcome).toBe('succeeded');
});

test('a repeat with a new token replaces a request whose token has expired', async () => {
  const shop = await remoteShop();
  const { aoki, baba, origin, newToken } = await startGateway({ shop: shop.entry }, { people });
  const brief = await connectApp(origin, await newToken(aoki.email, { days: 1 }));
  const request = await brief.hold('shop__refund', REFUND);
  setClock(Date.now() + 2 * DAY);
  expect(await baba.see(request)).toContain('The token that asked no longer works');
  expect((await aoki.hold('shop__refund', REFUND)).approval_id).not.toBe(request.approval_id);
  expect(await aoki.read(request)).toMatchObject({ state: 'superseded', reason: 'token_expired' });
});

test('a backup keeps pins and results, and no call that was open in it runs again', async () => {
  const site = await startUnsent();
  const { aoki, baba, shop, request: unsent, location } = site;
  const [done, pending] = [await aoki.hold('shop__act', { n: 1 }), await aoki.hold('shop__act', { n: 2 })];
  await baba.approve(done);
  await aoki.read(done, 20);
  const backup = `${scratchFolder()}/backup`;
  expect((await ringi(['backup', backup, ...locationFlags(location)])).code).toBe(0);
  shop.behave({ tools: withDescription('drop_table', 'Changed.') });

  await site.restart(undefined, async () => {
    Object.assign(location, await newLocation(location.database ? 'postgres' : 'sqlite'));
    expect((await ringi(['restore', backup, ...locationFlags(location)])).code).toBe(0);
  });
  expect((await aoki.read(done)).result.content[0].text).toBe('done');
  expect(await aoki.read(pending)).toMatchObject({ state: 'superseded', reason: 'restored' });
  expect(await aoki.read(unsent)).toMatchObject({
    outcome: 'unknown',
    message: expect.stringContaining('from a backup'),
  });
  expect(await aoki.names()).not.toContain('shop__drop_table');
  expect(shop.calls()).toHaveLength(1);
});
