// A blog and gateway that use every feature which stores something. The newest fixture is a backup of it.
import { generateKeyPairSync, sign } from 'node:crypto';
import { expect } from 'vitest';
import { makeSignInLink } from '../../src/accounts/people/sign-in-links.ts';
import { OPERATOR, SCHEDULE } from '../../src/audit/actor.ts';
import { createDownloader } from '../../src/blog/links/download.ts';
import { addLogo, saveLook } from '../../src/blog/look/editing.ts';
import { saveStyle } from '../../src/blog/style/style.ts';
import { storeViews } from '../../src/blog/views/storing.ts';
import { Tally } from '../../src/blog/views/tally.ts';
import { EMAIL, picture } from '../support/blog.ts';
import { importInto, post } from '../support/files.ts';
import { fieldsOf } from '../support/forms.ts';
import { connectApp } from '../support/gateway.ts';
import { oauthApp, register } from '../support/oauth.ts';
import { otherSite } from '../support/other-site.ts';
import { remoteShop } from '../support/shop.ts';
import { startTeam } from '../support/team.ts';

/** So far ahead that nothing in a fixture expires. */
export const WRITTEN_AT = '2200-01-01T00:00:00Z';
export const PUBLIC_URL = new URL('https://blog.example');

async function addSettings({ blog, person, chief }) {
  const submit = async (path, fields) =>
    expect((await chief.browser.post(path, fields)).status, path).toBeLessThan(400);
  await submit('/admin/settings', {
    name: '開発日誌',
    description: '技術の話',
    language: 'ja',
    timeZone: 'Asia/Tokyo',
  });
  await submit('/admin/settings/image-hosts/allow', { host: 'cdn.example.com' });
  await submit('/admin/admins', { email: 'invited@example.com', role: 'editor' });
  const profileForm = /<form[^>]*"\/admin\/account\/profile".*?<\/form>/s.exec(
    await chief.browser.text('/admin/account'),
  );
  const { remove_picture, ...profile } = fieldsOf(profileForm[0]);
  await submit('/admin/account/profile', { ...profile, biography: '基盤を担当しています。', address: 'chief' });
  const logo = await addLogo(blog, person, { name: 'logo', bytes: await picture().png().toBuffer() });
  await saveLook(blog, person, { logo, note: '仲間を募集しています。' });
  await saveStyle(blog, person, { terms: 'ユーザ → ユーザー' });
}

async function addArticles(site) {
  const { blog, call, chief, reader } = site;
  const data_base64 = (await picture(1600, 40).png().toBuffer()).toString('base64');
  const { markdown } = await call('upload_image', { alt: '構成図', data_base64 });
  const fields = { title: '認証', slug: 'first', topics: ['設計'], idempotency_key: 'one' };
  const first = await site.published({ ...fields, body: '初版\r\n' });
  const second = await site.edit(first, { slug: 'auth', body: `公開中の本文\n\n${markdown}` });
  await site.approve(await call('publish_articles', { articles: [{ id: second.id, revision: 2 }] }));
  await site.edit(second, { body: '未公開の本文' });
  await chief.browser.post(`/admin/articles/${first.id}/revisions/3/links`);
  const [variant] = /\/images\/\w+\/\d+\.webp/.exec(await reader.text('/articles/auth'));
  expect(await reader.status(variant)).toBe(200);

  await site.approve(await site.ask(await site.draft({ title: '予約', slug: 'later' }), '2999-01-01T00:00:00Z'));
  await site.published({ title: '会社概要', slug: 'about', kind: 'page' });

  const { origin } = await otherSite(blog);
  const moved = post('published: true\ndate: 2020-05-06\nauthor: 前任者\naliases: [/old]', `![図](${origin}/a.png)\n`);
  await importInto(site, { 'moved.md': moved }, { download: createDownloader({ allowedAddress: '127.0.0.1' }) });

  const tally = new Tally();
  tally.add(first.id, 'zenn.dev');
  await storeViews(blog, SCHEDULE, tally);
}

/** A call that has run, and one that is held. */
async function addCalls(site, token) {
  const app = await connectApp(site.origin, token);
  const ran = await app.hold('shop__refund', { order: 'A1', yen: 5000 });
  await site.chief.approve(ran);
  expect((await app.read(ran, 20)).outcome).toBe('succeeded');
  const held = await app.hold('shop__refund', { order: 'A2', yen: 8000 });
  return { ran: ran.approval_id, held: held.approval_id };
}

/** A request with a comment and the first of its two stamps. */
async function addWaitingRequest({ changeRoute, aoki, sato }) {
  await changeRoute(['editor', 'owner']);
  const request = await aoki.propose({ title: '審査中', slug: 'waiting' }, { note: '確認をお願いします' });
  await sato.see(request);
  await sato.comment(request, { text: '題を見直しましょう' });
  await sato.approve(request);
  return request.approval_id;
}

/** An app that proves who it is with a key, since only such a one leaves an assertion behind. */
async function connectWithKey(site) {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const jwks = { keys: [{ ...publicKey.export({ format: 'jwk' }), kid: 'one', alg: 'ES256' }] };
  const registered = await register(site, { token_endpoint_auth_method: 'private_key_jwt', jwks });
  const { client_id } = await registered.json();
  const now = Math.floor(Date.now() / 1000);
  const claims = {
    iss: client_id,
    sub: client_id,
    aud: `${site.publicOrigin}/oauth2/token`,
    jti: 'once',
    iat: now,
    exp: now + 60,
  };
  const signed = [{ alg: 'ES256', kid: 'one' }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  const signature = sign('sha256', Buffer.from(signed), { key: privateKey, dsaEncoding: 'ieee-p1363' });
  const app = await oauthApp(site, client_id);
  const grant = await app.exchange(await app.answer(), {
    client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
    client_assertion: `${signed}.${signature.toString('base64url')}`,
  });
  expect(grant, grant.error_description).toHaveProperty('access_token');
  // The one row that is made by hand: better-auth has this table, and with Ringi's options never writes to it.
  const link = { id: 'one', clientId: client_id, resourceId: `${site.publicOrigin}/api/mcp` };
  await site.blog.db.insertInto('oauthClientResource').values(link).execute();
  return grant.access_token;
}

/** Gives the blog, and the secrets and ids with which its backup can be used. */
export async function startFullBlog() {
  const shop = await remoteShop();
  const options = { database: 'sqlite', publicUrl: PUBLIC_URL, servers: { shop: shop.entry } };
  const site = await startTeam({ aoki: 'writer', sato: 'editor' }, options);
  await addSettings(site);
  await addArticles(site);
  const gatewayToken = await site.newToken({ endpoint: 'gateway' });
  const calls = await addCalls(site, gatewayToken);
  const keys = {
    cookie: site.chief.browser.cookie,
    token: site.token,
    gatewayToken,
    appToken: await connectWithKey(site),
    requests: { ...calls, waiting: await addWaitingRequest(site) },
  };
  await makeSignInLink(site.blog, OPERATOR, EMAIL);
  return { blog: site.blog, keys };
}
