// The third promise with real processes: SIGKILL at each stage of a call, and two instances on one database.
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { issueToken } from '../../src/accounts/tokens/tokens.ts';
import { OPERATOR } from '../../src/audit/actor.ts';
import { EMAIL, newMigratedLocation, signInByLink } from '../support/blog.ts';
import { acceptChanges, connectApp } from '../support/gateway.ts';
import { visitor } from '../support/http.ts';
import { openWithAdmin, serveAt } from '../support/instances.ts';
import { describeWith, onEachDatabase } from '../support/needs.ts';
import { writeServers } from '../support/open-gateway.ts';
import { remoteShop, withDescription } from '../support/shop.ts';
import { pageOf, withBrowser } from '../support/team.ts';

/** Gives a function that starts one more instance, with the owner signed in there and an app connected. */
async function prepare(database, servers) {
  const location = await newMigratedLocation(database);
  const { blog } = await openWithAdmin(location);
  const token = await issueToken(blog, OPERATOR, {
    email: EMAIL,
    name: 'app',
    days: 1,
    scope: 'write',
    endpoint: 'gateway',
  });
  const file = writeServers(servers);
  let cookie = '';
  return async () => {
    const server = await serveAt(location, ['--gateway', file]);
    cookie ||= (await signInByLink({ blog, origin: server.origin }, EMAIL)).cookie;
    const browser = Object.assign(visitor(server.origin), { cookie });
    return { ...server, ...withBrowser(browser), ...(await connectApp(server.origin, token)) };
  };
}

const timesReceived = (shop, id) => shop.calls().filter((call) => call.arguments.id === id).length;

onEachDatabase((database) => {
  test('after SIGKILL at any stage, a call runs at most once and its outcome is true', async () => {
    const [shop, slow] = [await remoteShop(), await remoteShop()];
    const start = await prepare(database, { shop: shop.entry, slow: slow.entry });
    const first = await start();
    const [pending, queued, sent, ended] = [
      await first.hold('shop__act', { id: 'pending' }),
      await first.hold('slow__act', { id: 'queued' }),
      await first.hold('shop__act', { id: 'sent', hangs: true }),
      await first.hold('shop__act', { id: 'ended' }),
    ];
    const listings = slow.received('tools/list').length;
    slow.behave({ stallsAt: 'tools/list' });
    await Promise.all([queued, sent, ended].map((request) => first.approve(request)));
    await expect
      .poll(() => [timesReceived(shop, 'sent'), slow.received('tools/list').length])
      .toEqual([1, listings + 1]);
    await expect.poll(() => first.see(ended)).toContain('It ran on');

    // These are approved in a burst, so that the kill finds them at whatever point they have reached.
    const burst = [];
    for (let id = 0; id < 16; id++) burst.push(await first.hold('shop__act', { id }));
    const approving = Promise.allSettled(
      burst.map((request, id) => setTimeout(id * 8).then(() => first.approve(request))),
    );
    await expect.poll(() => shop.calls().length, { interval: 1 }).toBeGreaterThan(4);
    await first.kill();
    await approving;
    expect(slow.calls()).toEqual([]);
    slow.behave({ stallsAt: undefined });

    const second = await start();
    await Promise.all([pending, queued, sent, ended, ...burst].map((request) => second.approve(request)));
    const outcomeOf = async (request) => (await second.read(request, 50)).outcome;
    expect({
      pending: [await outcomeOf(pending), timesReceived(shop, 'pending')],
      queued: [await outcomeOf(queued), timesReceived(slow, 'queued')],
      sent: [await outcomeOf(sent), timesReceived(shop, 'sent')],
      ended: [(await second.use('shop__act', { id: 'ended' })).content[0].text, timesReceived(shop, 'ended')],
    }).toEqual({ pending: ['succeeded', 1], queued: ['succeeded', 1], sent: ['unknown', 1], ended: ['done', 1] });
    for (const [id, request] of burst.entries())
      expect(['succeeded 1', 'unknown 1', 'unknown 0'], `call ${id}`).toContain(
        `${await outcomeOf(request)} ${timesReceived(shop, id)}`,
      );
    expect(await second.see(sent)).toContain('Nobody knows whether it took effect');
    expect((await second.browser.post(`${pageOf(sent)}/retry`)).status).toBe(409);
  });
});

test('SIGTERM waits for the answer to a call that has been sent', async () => {
  const shop = await remoteShop();
  const start = await prepare('sqlite', { shop: shop.entry });
  const first = await start();
  const request = await first.hold('shop__act', {});
  shop.behave({ stallsAt: 'tools/call' });
  await first.approve(request);
  await expect.poll(shop.calls).toHaveLength(1);
  first.child.kill('SIGTERM');
  await expect.poll(() => fetch(first.origin).catch(({ cause }) => cause.code)).toBe('ECONNREFUSED');
  shop.behave({ stallsAt: undefined });
  expect((await first.finished).code).toBe(0);
  expect((await (await start()).read(request)).outcome).toBe('succeeded');
});

describeWith('postgres', 'two instances on PostgreSQL', () => {
  test('make one request of a call, run it once, and share pins and results', async () => {
    const shop = await remoteShop();
    const start = await prepare('postgres', { shop: shop.entry });
    const both = [await start(), await start()];
    const atBoth = (act) => Promise.all(both.map(act));

    for (let id = 0; id < 8; id++) {
      const [request, same] = await atBoth(({ hold }) => hold('shop__act', { id }));
      expect(same.approval_id).toBe(request.approval_id);
      const isRetried = id % 2 === 1;
      if (isRetried) {
        await shop.stop();
        await both[0].approve(request);
        await both[0].read(request, 50);
        await shop.start();
      }
      const path = `${pageOf(request)}/${isRetried ? 'retry' : 'approve'}`;
      expect((await atBoth(({ browser }) => browser.post(path))).map(({ status }) => status).sort()).toEqual([
        303, 409,
      ]);
      await expect.poll(() => both[1].see(request)).toContain('It ran on');
      const repeats = await atBoth(({ use }) => use('shop__act', { id }));
      expect(repeats.map(({ _meta }) => _meta['ringi/approval'].state).sort()).toEqual(['approved', 'pending']);
      expect(timesReceived(shop, id)).toBe(1);
    }

    shop.behave({ tools: withDescription('drop_table', 'Changed.') });
    await atBoth(({ names }) => names());
    expect((await acceptChanges(both[1], 'shop', await both[0].browser.text('/admin/servers'))).status).toBe(303);
    await expect.poll(both[0].names).toContain('shop__drop_table');
  });

  test('a call stays running past its lease while its instance lives, and is unknown once that is killed', async () => {
    const shop = await remoteShop();
    const start = await prepare('postgres', { shop: shop.entry });
    const first = await start();
    const request = await first.hold('shop__act', { hangs: true });
    await first.approve(request);
    await expect.poll(shop.calls).toHaveLength(1);
    const second = await start();
    expect((await second.read(request, 8)).outcome).toBe('running');
    await first.kill();
    expect((await second.read(request, 50)).outcome).toBe('unknown');
    expect(shop.calls()).toHaveLength(1);
  });
});
