import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { authenticateToken } from '../../src/accounts/tokens/authentication.ts';
import { revokeToken } from '../../src/accounts/tokens/tokens.ts';
import { registerKind } from '../../src/approvals/approvals.ts';
import { ask } from '../../src/approvals/asking.ts';
import { decide } from '../../src/approvals/decisions.ts';
import { getApproval } from '../../src/approvals/requests.ts';
import { ONE_EDITOR } from '../../src/approvals/routes/route.ts';
import { EnglishRefusal } from '../../src/base/refusal.ts';
import { startBlog } from '../support/blog.ts';
import { serveOnLoopback } from '../support/http.ts';
import { onEachDatabase } from '../support/needs.ts';

/** A feature that is not the blog's: refunds of orders. */
function refunds(orders) {
  const orderOf = ({ subject }) => orders.find(({ id }) => subject === `order:${id}`);
  return {
    name: 'refund',
    wording: {
      en: { verb: 'refund', heading: 'Refund “{title}”' },
      ja: { verb: '返金', heading: '「{title}」を返金' },
    },
    routeOf: async () => ONE_EDITOR,
    async checkAsked(_change, asked) {
      if (!orderOf(asked)) throw new EnglishRefusal('There is no such order.', 'not_found');
      return { title: orderOf(asked).name };
    },
    async requireCurrent(_tx, asked) {
      if (orderOf(asked).yen < asked.input.yen) throw new EnglishRefusal('Too little is left to refund.', 'conflict');
    },
    async carryOut({ record, at }, asked) {
      await record('order.refund', asked.input);
      orderOf(asked).yen -= asked.input.yen;
      return { outcome: 'refunded', at };
    },
  };
}

async function startShop(options) {
  const site = await startBlog(options);
  const order = { id: 1, name: '<b>急須</b>', yen: 5000 };
  const kind = refunds([order]);
  registerKind(site.blog, kind);
  const agent = await authenticateToken(site.blog, site.token, 'blog', site.origin);
  const askToRefund = (input, subject = 'order:1') => ask(site.blog, agent, kind, { subject, input });
  const current = ({ id }) => getApproval(site.blog, site.person, id);
  return { ...site, order, agent, askToRefund, current, admin: await site.signIn() };
}

onEachDatabase((database) => {
  test("a kind of request that is not the blog's is asked for, listed, shown and approved", async () => {
    const { askToRefund, current, order, admin } = await startShop({ database });
    const request = await askToRefund({ yen: 3000, why: '割れていた\u200B' });
    const path = `/admin/approvals/${request.id}`;
    const heading = '<bdi>&lt;b&gt;急須&lt;/b&gt;</bdi>';
    expect(order.yen, 'asking changes nothing').toBe(5000);
    expect(await admin.text('/admin/approvals')).toContain(`<a href="${path}">Refund “${heading}”</a>`);

    const page = await admin.text(path);
    expect(page).toMatch(/yen&quot;: 3000,.*割れていた\\u200b.*>Reject<.*>Approve</s);
    expect(await (await admin.request(path, { headers: { 'accept-language': 'ja' } })).text()).toContain(
      `「${heading}」を返金`,
    );

    expect((await admin.post(`${path}/approve`, { note: 'どうぞ' })).status).toBe(303);
    expect((await admin.post(`${path}/approve`)).status, 'approving again').toBe(409);
    expect(order.yen).toBe(2000);
    expect(await current(request)).toMatchObject({ state: 'approved', outcome: 'refunded', note: 'どうぞ' });
    expect(await admin.text(path)).toMatch(/Approved by.*yen&quot;: 3000/s);
    expect(await admin.text('/admin/audit')).toMatch(/order\.refund.*Approved.*Asked <bdi>to refund/s);
  });

  test('the same input is the same request, and one that is no longer current stays pending', async () => {
    const { askToRefund, current, order, admin } = await startShop({ database });
    const first = await askToRefund({ yen: 3000, why: 'a' });
    const second = await askToRefund({ yen: 4000, why: 'a' });
    expect((await askToRefund({ why: 'a', yen: 3000 })).id).toBe(first.id);
    await expect(askToRefund({ yen: 1 }, 'order:2')).rejects.toThrow('no such order');

    await admin.post(`/admin/approvals/${first.id}/approve`);
    const refused = await admin.post(`/admin/approvals/${second.id}/approve`, { note: '残したメモ' });
    expect(await refused.text()).toMatch(/Too little is left.*残したメモ/s);
    expect({ yen: order.yen, state: (await current(second)).state }).toEqual({ yen: 2000, state: 'pending' });
  });

  test('it ends with its token, and not with an article of the same number', async () => {
    const { askToRefund, current, published, blog, person, agent, admin } = await startShop({ database });
    const request = await askToRefund({ yen: 1 });
    await published();
    expect((await current(request)).state).toBe('pending');
    await revokeToken(blog, person, agent.tokenId);
    expect(await admin.text(`/admin/approvals/${request.id}`)).toContain('The token that asked was revoked');
  });
});

test("it takes no fix unless its kind does, and the blog's tools do not show it", async () => {
  const { askToRefund, blog, person, refusal } = await startShop();
  const { id } = await askToRefund({ yen: 1 });
  await expect(decide(blog, person, { id, state: 'approved', fix: { yen: 2 } })).rejects.toThrow('cannot be fixed');
  expect(await refusal('get_approval', { approval_id: id })).toContain('There is no approval');
});

test('while its feature is not running, it is out of the queue', async () => {
  const { askToRefund, blog, admin } = await startShop();
  const { id } = await askToRefund({ yen: 1 });
  blog.kinds.delete('refund');
  expect(await admin.text('/admin/approvals')).toContain('Nothing is waiting');
  expect(await admin.status(`/admin/approvals/${id}`)).toBe(404);
});

test("the webhook announces it in its kind's words", async () => {
  const texts = [];
  const { origin } = await serveOnLoopback(async (request, response) => {
    texts.push((await json(request)).text);
    response.end();
  });
  await (await startShop({ webhook: new URL(origin) })).askToRefund({ yen: 1 });
  await expect.poll(() => texts).toEqual([expect.stringMatching(/asks to refund <.*\|&lt;b&gt;急須/)]);
});
