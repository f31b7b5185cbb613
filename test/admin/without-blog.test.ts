import { expect, onTestFinished, test } from 'vitest';
import { invite } from '../../src/accounts/people/invitations.ts';
import { startSetup } from '../../src/accounts/people/setup.ts';
import { authenticateToken } from '../../src/accounts/tokens/authentication.ts';
import { registerKind } from '../../src/approvals/approvals.ts';
import { ask } from '../../src/approvals/asking.ts';
import { ONE_EDITOR } from '../../src/approvals/routes/route.ts';
import { OPERATOR, READER } from '../../src/audit/actor.ts';
import { getArticle } from '../../src/blog/articles/articles.ts';
import { closeBlog, openBlog } from '../../src/blog/open.ts';
import { getSite } from '../../src/blog/settings/site.ts';
import { listen } from '../../src/server/listen.ts';
import { DAY, EMAIL, newLocation, PASSWORD, setClock, startBlog } from '../support/blog.ts';
import { startChatApp } from '../support/chat-apps.ts';
import { fieldsOf } from '../support/forms.ts';
import { visitor } from '../support/http.ts';
import { postMessage, recordingLog } from '../support/mcp.ts';
import { oauthApp } from '../support/oauth.ts';
import { pageOf, startTeam, textOf } from '../support/team.ts';

const BLOG_WORDS = /blog|reader|article|draft|publish|preview|ブログ|読者|記事|下書き|公開サイト|プレビュー/i;

const RESTART = {
  name: 'restart',
  wording: {
    en: { verb: 'restart', heading: 'Restart {title}' },
    ja: { verb: '再起動', heading: '{title} を再起動' },
  },
  routeOf: async () => ONE_EDITOR,
  checkAsked: async () => ({ title: 'the shop' }),
  requireCurrent: async () => {},
  carryOut: async () => undefined,
};

async function serveGateway(blog, options) {
  const web = { host: '127.0.0.1', port: 0, rateLimit: 1e6, trustedHops: 0, log: recordingLog().log };
  const running = await listen(blog, { ...web, endpoints: ['gateway'], ...options });
  onTestFinished(() => running.stop());
  return running.origin;
}

async function expectNoBlogWords(browser, paths) {
  for (const path of paths) {
    for (const language of ['en', 'ja']) {
      const html = await (await browser.request(path, { headers: { 'accept-language': language } })).text();
      const confirmations = html.match(/data-confirm="[^"]*"/g) ?? [];
      expect(html, `${path} is a page`).toContain(`<html lang="${language}">`);
      expect(textOf(html) + confirmations, `${path} in ${language}`).not.toMatch(BLOG_WORDS);
    }
  }
}

test('the setup link leads to one line that connects Claude Code, and sets the language', async () => {
  const blog = await openBlog(await newLocation());
  onTestFinished(() => closeBlog(blog));
  const origin = await serveGateway(blog);
  const owner = visitor(origin);
  const link = `/admin/setup?code=${await startSetup(blog, OPERATOR)}`;
  await expectNoBlogWords(owner, [link]);
  const created = await owner.post(link, { email: EMAIL, name: 'Owner', password: PASSWORD, language: 'ja' });
  expect((await getSite(blog, READER)).language).toBe('ja');
  await expectNoBlogWords(visitor(origin), [link]);

  const form = fieldsOf(await owner.text(created.headers.get('location')));
  const page = textOf(await (await owner.post('/admin/tokens', { ...form, scope: 'write' })).text());
  const [, url, token] = /claude mcp add .*? ringi-gateway (\S+) --header "Authorization: Bearer (\S+)"/.exec(page);
  expect(url).toBe(`${origin}/api/gateway`);
  expect(await authenticateToken(blog, token, 'gateway', origin)).toMatchObject({ scope: 'write' });

  expect((await owner.post('/admin/settings', { language: 'fr' })).status, 'an unknown language').toBe(400);
  await owner.post('/admin/settings', { language: 'en', name: 'Ignored' });
  expect(await getSite(blog, READER)).toMatchObject({ language: 'en', name: 'Ringi' });
});

test('no page talks of a blog, and a new name still takes the route', async () => {
  const site = await startBlog({ endpoints: ['gateway'] });
  const app = await oauthApp(site);
  const resource = `${site.origin}/api/gateway`;
  await app.answer({ resource });
  await site.newToken({ endpoint: 'gateway' });
  const link = `/admin/join?code=${await invite(site.blog, site.person, { email: 'aoki@example.com', role: 'writer' })}`;
  await expectNoBlogWords(site.reader, ['/admin/sign-in', link, '/admin/join?code=old', '/nothing']);

  const writer = visitor(site.origin);
  await writer.post(link, { email: 'aoki@example.com', name: 'Aoki', password: PASSWORD });
  expect((await writer.post('/admin/settings', { language: 'ja' })).status, 'settings as a writer').toBe(403);
  const asked = await writer.post('/admin/account', { name: '青木' });
  await expectNoBlogWords(writer, [asked.headers.get('location'), '/admin/admins']);
  const [request] = /\/admin\/approvals\/apr_\w+/.exec(await app.admin.text('/admin/approvals'));
  const pages = ['approvals', 'approvals/apr_0', 'account', 'admins', 'tokens', 'connect', 'audit', 'settings'];
  await expectNoBlogWords(app.admin, [...pages.map((name) => `/admin/${name}`), request, app.url({ resource })]);
  await app.admin.post(`${request}/approve`);
  expect(await writer.text('/admin/account')).toContain('value="青木"');
});

test("on a blog's database, a gateway alone serves nothing of the blog's", async () => {
  const site = await startTeam({ aoki: 'writer' });
  const { blog, call, chief } = site;
  const live = await site.published();
  const { upload_url } = await call('upload_image', { alt: '' });
  const preview = await (await chief.browser.post('/admin/articles/1/revisions/1/links')).text();
  const [previewPath] = /\/previews\/[\w-]+/.exec(preview);
  const toPublish = await site.aoki.propose({ title: 'Waiting' });
  registerKind(blog, RESTART);
  const toRestart = await ask(blog, site.aoki.person, RESTART, { subject: 'shop:1', input: {} });

  const { webhook, received } = await startChatApp('slack');
  const origin = await serveGateway(blog, { webhook });
  const owner = Object.assign(visitor(origin), { cookie: chief.browser.cookie });
  const leadsTo = async (path) => (await owner.request(path)).headers.get('location');
  expect(await leadsTo('/')).toBe('/admin');
  expect(await leadsTo('/admin?joined=1')).toBe('/admin/approvals?joined=1');
  expect((await postMessage(`${origin}/api/mcp`, site.token)).status, '/api/mcp').toBe(404);

  const publicPaths = [new URL(live.url).pathname, '/feed.xml', new URL(upload_url).pathname, previewPath];
  const adminPages = ['articles', 'articles/1', 'images', 'topics', 'trash', 'settings/route', 'audit?article=1'];
  adminPages.push('settings/redirects', 'articles/1/correct');
  for (const path of [...publicPaths, ...adminPages.map((name) => `/admin/${name}`), pageOf(toPublish)]) {
    expect(await chief.browser.status(path), `${path} with the blog`).toBe(200);
    expect(await owner.status(path), `${path} without it`).toBe(404);
  }
  for (const path of ['/admin/settings/route', '/admin/settings/image-hosts/allow', `${pageOf(toPublish)}/approve`])
    expect((await owner.post(path)).status, `posting to ${path}`).toBe(404);
  expect(await owner.text('/admin/tokens'), "the blog's tokens").not.toContain('/revoke');

  const inbox = await owner.text('/admin/approvals?view=all');
  expect(inbox).toContain(toRestart.id);
  expect(inbox).not.toContain(toPublish.approval_id);
  // The oldest is sent first, and the requests about articles are older.
  await expect.poll(() => received.length).toBeGreaterThan(0);
  expect(received[0].text).toContain('asks to restart');
  expect((await owner.post(`/admin/approvals/${toRestart.id}/approve`)).status).toBe(303);

  await owner.post('/admin/admins/disable', { email: site.aoki.email });
  expect(await site.stateOf(toPublish), 'ending access here also ends it at the blog').toBe('superseded');
});

test('a gateway alone publishes no schedule, and still expires requests', async () => {
  const site = await startBlog();
  const article = await site.draft();
  await site.approve(await site.ask(article, new Date(Date.now() + DAY).toISOString()));
  await site.ask(await site.draft({ title: 'Forgotten' }));
  const isStoredAsExpired = () =>
    site.blog.db.selectFrom('approvals').select('id').where('state', '=', 'expired').executeTakeFirst();
  await site.restart(async () => {
    setClock(Date.now() + 60 * DAY);
    await serveGateway(site.blog);
    await expect.poll(isStoredAsExpired).toBeDefined();
    expect((await getArticle(site.blog, OPERATOR, article.id)).live_revision).toBeNull();
  });
});
