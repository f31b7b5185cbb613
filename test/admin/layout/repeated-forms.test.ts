import { expect, test } from 'vitest';
import { EMAIL, newLocation, PASSWORD, picture, startBlog } from '../../support/blog.ts';
import { countEntries, formKeyOn } from '../../support/forms.ts';
import { visitor } from '../../support/http.ts';
import { openWithAdmin, serveAt } from '../../support/instances.ts';
import { postMessage } from '../../support/mcp.ts';
import { describeWith, onEachDatabase } from '../../support/needs.ts';
import { oauthApp } from '../../support/oauth.ts';

const REVISION = '/admin/articles/1/revisions/1';
const TOKEN = /ringi_[\w-]{43}/;
const twice = (send) => Promise.all([send(), send()]);
const statusesOf = (responses) => responses.map(({ status }) => status);

const SECRETS = [
  {
    what: 'a token',
    page: '/admin/tokens',
    fields: { name: 'phone', days: '30' },
    secret: TOKEN,
    action: 'token.issue',
    end: ['/admin/tokens/2/revoke'],
  },
  {
    what: 'an invitation',
    page: '/admin/admins',
    fields: { email: 'new@example.com' },
    secret: /join\?code=[\w-]+/,
    action: 'admin.invite',
    end: ['/admin/admins/uninvite', { email: 'new@example.com' }],
  },
  {
    what: 'a preview link',
    page: REVISION,
    path: `${REVISION}/links`,
    secret: /\/previews\/[\w-]+/,
    action: 'preview.share',
    end: [`${REVISION}/links/1/revoke`],
  },
];

onEachDatabase((database) => {
  test.each(SECRETS)('one form makes $what once, shows it each time, and never revives it', async (form) => {
    const { page, path = page, fields, secret, action, end } = form;
    const { draft, signIn, blog } = await startBlog({ database });
    await draft();
    const admin = await signIn();
    const before = await countEntries(blog, action);
    const form_key = await formKeyOn(admin, page);
    const send = async (key) => secret.exec(await (await admin.post(path, { ...fields, form_key: key })).text())?.[0];

    const [first, second] = await twice(() => send(form_key));
    expect(first).toMatch(secret);
    expect(second, 'a double click').toBe(first);
    expect(await send(form_key), 'a reload').toBe(first);
    await admin.post(...end);
    expect(await send(form_key), 'after it was ended').toBeUndefined();
    expect(await countEntries(blog, action)).toBe(before + 1);
    expect(JSON.stringify(await blog.db.selectFrom('audit').selectAll().execute())).not.toContain(form_key);

    const others = [await send(await formKeyOn(admin, page)), await send(''), await send('weak'), await send('weak')];
    expect(new Set([first, ...others]).size, 'another form, or none').toBe(5);
  });

  test('a repeated Allow makes one connected app, and disconnecting it ends all access for good', async () => {
    const site = await startBlog({ database });
    const app = await oauthApp(site);
    const allow = async () => app.answer({}, { form_key: await formKeyOn(app.admin, app.url()) });
    const grants = [];
    for (const answer of await twice(allow)) grants.push(await app.exchange(answer));
    grants.push(await app.exchange(await allow()));
    const access = async () =>
      statusesOf(await Promise.all(grants.map((grant) => postMessage(site.endpoint, grant.access_token))));
    expect(await access()).toEqual([200, 200, 200]);
    expect((await app.admin.text('/admin/connect')).match(/\d+(?=\/disconnect)/g)).toEqual(['2']);
    expect(await countEntries(site.blog, 'app.connect')).toBe(1);

    await app.admin.post('/admin/connect/2/disconnect');
    const form_key = await formKeyOn(app.admin, app.url());
    expect((await app.admin.post(app.url(), { answer: 'allow', scope: 'write', form_key })).status).toBe(409);
    expect(await access()).toEqual([401, 401, 401]);
  });

  test('a repeated Join ends signed in, but only with the password', async () => {
    const { signIn, origin, blog } = await startBlog({ database });
    const email = 'new@example.com';
    const [link] = /\/admin\/join\?code=[\w-]+/.exec(
      await (await (await signIn()).post('/admin/admins', { email })).text(),
    );
    const browsers = [visitor(origin), visitor(origin)];
    await Promise.all(browsers.map((browser) => browser.post(link, { email, password: PASSWORD })));
    for (const browser of browsers) expect(await browser.status('/admin')).toBe(200);
    expect(await browsers[0].status(link), 'Back').toBe(303);
    expect((await visitor(origin).post(link, { email, password: 'another password' })).status).toBe(403);
    expect(await countEntries(blog, 'admin.add')).toBe(2);
  });

  test('a double click does each other action once, and ends on its result', async () => {
    const { signIn, blog, origin, secondAgent } = await startBlog({ database });
    await secondAgent();
    const admin = await signIn();
    const form_key = await formKeyOn(admin, '/admin/articles/new');
    const article = { title: '認証', body: 'one', topics: 'Go', form_key };
    for (const [path, fields, action] of [
      ['/admin/articles/new', article, 'article.create'],
      ['/admin/articles/1', { ...article, body: 'two', base_revision: 1 }, 'article.update'],
      [`${REVISION}/restore`, { base_revision: 2 }, 'article.update'],
      ['/admin/topics/rename', { from: 'Go', to: 'Golang' }, 'article.update'],
      [`${REVISION}/publish`, {}, 'article.publish'],
      ['/admin/articles/1/unpublish', {}, 'article.unpublish'],
      ['/admin/trash/1', {}, 'article.trash'],
      ['/admin/trash/1/restore', {}, 'article.restore'],
      ['/admin/account', { name: 'New' }, 'admin.rename'],
      ['/admin/admins/disable', { email: 'second@example.com' }, 'admin.disable'],
      ['/admin/settings/image-hosts/allow', { host: 'a.example' }, 'image_host.allow'],
    ]) {
      const before = await countEntries(blog, action);
      expect(statusesOf(await twice(() => admin.post(path, fields))), path).toEqual([303, 303]);
      expect(await countEntries(blog, action), path).toBe(before + 1);
    }

    const body = new FormData();
    body.set('form_key', form_key);
    body.set('image', new File([await picture().png().toBuffer()], 'a.png'));
    const upload = () => admin.request('/admin/images', { method: 'POST', body, headers: { origin } });
    expect(statusesOf([...(await twice(upload)), await upload()])).toEqual([303, 303, 303]);
    expect(await countEntries(blog, 'image.upload')).toBe(1);
  });
});

test.each([
  ['Only read', { scope: 'read' }, ['3']],
  ['Deny', { answer: 'deny' }, null],
])('going Back from Allow and choosing %s ends the first answer', async (_, fields, connected) => {
  const site = await startBlog();
  const app = await oauthApp(site);
  const form_key = await formKeyOn(app.admin, app.url());
  const { access_token } = await app.connect({}, { form_key });
  await app.answer({}, { form_key, ...fields });
  expect((await postMessage(site.endpoint, access_token)).status).toBe(401);
  expect((await app.admin.text('/admin/connect')).match(/\d+(?=\/disconnect)/g)).toEqual(connected);
});

test('a repeated Create admin ends signed in', async () => {
  const { origin, link } = await serveAt(await newLocation());
  const browsers = [visitor(origin), visitor(origin)];
  await Promise.all(browsers.map((browser) => browser.post(link, { email: EMAIL, password: PASSWORD })));
  for (const browser of browsers) expect(await browser.status('/admin')).toBe(200);
});

describeWith('postgres', 'with two instances', () => {
  test('a form that reaches both makes one token', async () => {
    const location = await newLocation('postgres');
    const { blog } = await openWithAdmin(location);
    const browsers = [];
    for (const _ of [1, 2]) {
      const browser = visitor((await serveAt(location)).origin);
      await browser.post('/admin/sign-in', { email: EMAIL, password: PASSWORD });
      browsers.push(browser);
    }
    const fields = { name: 'phone', days: '30', form_key: await formKeyOn(browsers[0], '/admin/tokens') };
    const create = async (browser) => TOKEN.exec(await (await browser.post('/admin/tokens', fields)).text())[0];
    const [first, second] = await Promise.all(browsers.map(create));
    expect(second).toBe(first);
    expect(await countEntries(blog, 'token.issue')).toBe(2);
  });
});
