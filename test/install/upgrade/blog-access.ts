// Who could get in before the upgrade, and how.
import { expect } from 'vitest';
import { EMAIL, PASSWORD } from '../../support/blog.ts';
import { oauthApp } from '../../support/oauth.ts';
import { named } from './cases.ts';

const OWNER = { email: EMAIL, password: PASSWORD };
const SETTINGS = { name: '開発日誌', description: '技術の話', language: 'ja', timeZone: 'Asia/Tokyo' };

const appOf = (site, admin, clientId) => oauthApp({ ...site, signIn: () => admin }, clientId);

/** Follows the README: the one-time link, the settings, and a token. */
export async function setUpBlog(site) {
  const owner = site.browser();
  await owner.submit(site.link, { ...OWNER, name: '編集長' });
  await owner.submit('/admin/settings', SETTINGS);
  await owner.submit('/admin/settings/image-hosts/allow', { host: 'cdn.example.com' });
  const page = await owner.submit('/admin/tokens', { name: 'laptop', scope: 'write', days: '90' });
  return { owner, token: /ringi_[\w-]{43}/.exec(page)[0] };
}

/** Connects an app with OAuth, and makes each kind of secret link. */
export async function handOutAccess(site, owner, articleId) {
  const app = await appOf(site, owner);
  const grant = await app.connect();
  expect(await site.statusFor(grant.access_token), "the app's token").toBe(200);
  const invitationPage = await owner.submit('/admin/admins', { email: 'invited@example.com' });
  const previewPage = await owner.submit(`/admin/articles/${articleId}/revisions/1/links`);
  return {
    clientId: app.client_id,
    grant,
    invitation: /\/admin\/join\?code=[\w-]+/.exec(invitationPage)[0],
    preview: /\/previews\/[\w-]+/.exec(previewPage)[0],
  };
}

/** On a server that also runs a gateway. */
export async function expectOldAccess(site, old) {
  const owner = site.browser(old.cookie);
  const tokens = { write: old.token, read: old.readToken, OAuth: old.grant.access_token };

  await named('passwords work', async () => {
    for (const admin of [OWNER, old.admin]) expect(await site.signIn(admin), admin.email).toBeDefined();
  });

  await named('old tokens reach the blog, and are refused at /api/gateway', async () => {
    const forGateway = (await site.run(['token', 'add', EMAIL, '--for', 'gateway'])).trim();
    expect(await site.statusFor(forGateway, '/api/gateway'), "a gateway's token").toBe(200);
    for (const [name, token] of Object.entries(tokens)) {
      const statuses = { blog: await site.statusFor(token), gateway: await site.statusFor(token, '/api/gateway') };
      expect(statuses, name).toEqual({ blog: 200, gateway: 401 });
    }
  });

  await named('a read token only reads, and revoked tokens stay revoked', async () => {
    const { call, client } = await site.connect(old.readToken);
    await expect(call('create_article', { title: '題', body: '本文' })).rejects.toThrow('Insufficient scope');
    await client.close();
    for (const token of old.revokedTokens) expect(await site.statusFor(token)).toBe(401);
  });

  await named('a connected app refreshes its token, for the blog alone', async () => {
    const { access_token } = await (await appOf(site, owner, old.clientId)).refresh(old.grant);
    expect(await site.statusFor(access_token), 'at the blog').toBe(200);
    expect(await site.statusFor(access_token, '/api/gateway'), 'at the gateway').toBe(401);
  });

  await named('a preview link works', async () => {
    expect(await site.reader.text(old.preview)).toContain('認正します。');
  });

  await named('old admins, and whoever was invited, are owners', async () => {
    await site.browser().submit(old.invitation, { email: 'invited@example.com', name: '新人', password: PASSWORD });
    const rows = (await site.run(['admin', 'list'])).trim().split('\n').slice(1);
    const roles = Object.fromEntries(rows.map((row) => row.split(/ +/)).map(([email, , role]) => [email, role]));
    expect(roles).toEqual({ [EMAIL]: 'owner', [old.admin.email]: 'owner', 'invited@example.com': 'owner' });
  });
}
