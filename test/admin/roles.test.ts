import { beforeEach, describe, expect, test } from 'vitest';
import { changeRole, disableAdmin, getAdmin, listAdmins } from '../../src/accounts/people/admins.ts';
import { gatewayPages } from '../../src/admin/gateway/pages.tsx';
import { adminSite } from '../../src/admin/routes.tsx';
import { OPERATOR } from '../../src/audit/actor.ts';
import { createPreviewLink } from '../../src/blog/review/preview-links.ts';
import { EMAIL, PASSWORD, smallPng } from '../support/blog.ts';
import { visitor } from '../support/http.ts';
import { postMessage, recordingLog } from '../support/mcp.ts';
import { onEachDatabase } from '../support/needs.ts';
import { remoteShop } from '../support/shop.ts';
import { startTeam, textOf } from '../support/team.ts';

const LEVELS = ['anyone', 'writer', 'editor', 'owner'];

/** Every URL of the admin site, under the least that it takes. Its GET and its POST take the same. */
const URLS = {
  anyone: `/setup /join /reset /sign-in /sign-in/company /sign-in/callback /sign-in/link /sign-out`,
  writer: `/ /account /account/password /authorize /connect /connect/:id/disconnect /tokens /tokens/:id/revoke
    /images /topics /topics/rename /articles /articles/new /articles/preview /articles/:id /articles/:id/ask/:action
    /articles/:id/revisions/:number /articles/:id/revisions/:number/changes /articles/:id/revisions/:number/restore
    /articles/:id/revisions/:number/ask /articles/:id/revisions/:number/publish /articles/:id/revisions/:number/schedule
    /approvals /approvals/:id /approvals/:id/:button /approvals/:id/withdraw /approvals/:id/retry /approvals/:id/comments
    /approvals/:id/comments/:comment/:verb /articles/:id/correct /articles/:id/live /servers
    /account/profile /account/profile/discard /style /views /articles/:id/revisions/:number/fetch /approvals/:id/amend`,
  editor: `/articles/:id/unpublish /articles/:id/unschedule /articles/:id/revisions/:number/links
    /articles/:id/revisions/:number/links/:link/revoke /images/:id/delete /trash /trash/empty /trash/:id /trash/:id/restore`,
  owner: `/admins /admins/role /admins/disable /admins/enable /admins/uninvite /admins/reset /admins/unlink /audit
    /settings /settings/route /settings/style /settings/image-hosts/:verb /servers/accept /servers/check
    /settings/redirects /settings/redirects/:id/remove /settings/look /settings/look/preview /settings/look/images /admins/clear-profile`,
};
const NEEDS = new Map(LEVELS.flatMap((level) => URLS[level].split(/\s+/).map((path) => [path, level])));

const mayUse = (level, path) => LEVELS.indexOf(level) >= LEVELS.indexOf(NEEDS.get(path));

async function start(options) {
  const site = await startTeam(
    { aoki: 'writer', sato: 'editor', tanaka: 'owner' },
    { servers: { shop: (await remoteShop()).entry }, ...options },
  );
  return { ...site, writer: site.aoki, editor: site.sato, owner: site.tanaka };
}

function routesOf({ blog, gateway, origin }, request = '999') {
  const web = { publicUrl: new URL(origin), log: recordingLog().log };
  const routes = adminSite(blog, web, {
    sessions: {},
    oauth: {},
    endpoints: ['blog', 'gateway'],
    gateway: gatewayPages(gateway),
  }).routes.filter(({ path }) => !path.endsWith('*'));
  const distinct = new Map(routes.map((route) => [`${route.method} ${route.path}`, route]));
  return [...distinct.values()].map(({ method, path }) => ({
    method: method === 'ALL' ? 'POST' : method,
    path: path.replace(/\{.*?\}/g, ''),
    // The first of a parameter's choices, or an id that nothing has, so that an allowed request changes little.
    example: `/admin${path
      .replace('/approvals/:id', `/approvals/${request}`)
      .replace(/:\w+\{(\w+)\|.*?\}/g, '$1')
      .replace(/:\w+(\{.*?\})?/g, '999')}`,
  }));
}

test('the table has every URL of the admin site, and no other', async () => {
  const paths = new Set(routesOf(await start()).map(({ path }) => path));
  expect([...paths].sort()).toEqual([...NEEDS.keys()].sort());
});

test.each(LEVELS)('each URL lets %s in, or does not, as the table says', async (level) => {
  const site = await start();
  const browser = site[level]?.browser ?? visitor(site.origin);
  const { approval_id } = await site.ask(await site.draft());
  for (const { method, path, example } of routesOf(site, approval_id).filter(({ path }) => path !== '/sign-out')) {
    const response = await (method === 'GET' ? browser.request(example) : browser.post(example));
    const isSentToSignIn = response.headers.get('location')?.startsWith('/admin/sign-in?next=');
    const askedFor = isSentToSignIn ? 'a sign-in' : /This needs the (\w+) role/.exec(await response.text())?.[1];
    const missing = level === 'anyone' ? 'a sign-in' : NEEDS.get(path);
    expect(askedFor, `${method} ${path}`).toBe(mayUse(level, path) ? undefined : missing);
    expect(response.status, `${method} ${path}`).toBeLessThan(500);
  }
});

test.each(LEVELS.slice(1))('the pages of %s lead only to what they can use', async (level) => {
  const site = await start();
  await site.call('upload_image', { alt: '', data_base64: await smallPng() });
  const live = await site.edit(await site.published({ topics: ['Go'] }), { body: 'Later.' });
  await site.approve(await site.ask(live, '2999-01-01T00:00:00Z'));
  await site.chief.comment(await site.writer.propose({ title: 'Waiting' }), { text: 'Why?', line: 1 });
  await site.draft({ title: 'Trashed' });
  await site.chief.browser.post('/admin/trash/3');

  const patterns = [...NEEDS.keys()].map((path) => [
    path,
    new RegExp(`^/admin${path.replace(/:\w+/g, '[^/]+').replace(/\/$/, '')}$`),
  ]);
  const pages = new Set(['/admin', '/admin/approvals?view=all', '/admin/articles/3']);
  const used = new Set();
  for (const page of pages) {
    const response = await site[level].browser.request(page);
    const html = await response.text();
    expect(response.status, page).toBe(200);
    for (const [, attribute, target] of html.matchAll(/(href|action)="(\/admin[^"?#]*)/g)) {
      const [path] = patterns.find(([, pattern]) => pattern.test(target));
      expect(mayUse(level, path), `${target} on ${page}`).toBe(true);
      used.add(NEEDS.get(path));
      if (attribute === 'href') pages.add(target);
    }
    if (level === 'writer') expect(html, page).not.toMatch(/>(Approve|Reject|Publish revision \d|Schedule)</);
  }
  expect(used).toContain(level);
});

onEachDatabase((database) => {
  describe('a role', () => {
    let site: Awaited<ReturnType<typeof start>>;
    beforeEach(async () => {
      site = await start({ database });
    });

    test('holds from the next request, in a session that is already open', async () => {
      const { editor, owner, writer, read } = site;
      const request = await writer.propose();
      await owner.browser.post('/admin/admins/role', { email: editor.email, role: 'writer' });
      expect((await editor.approve(request)).status).toBe(403);
      await owner.browser.post('/admin/admins/role', { email: writer.email, role: 'editor' });
      await writer.approve(request);
      expect((await read(request)).state).toBe('approved');
    });

    test('of owner is never taken from the last one, even by two owners at once', async () => {
      const { owner, chief, blog } = site;
      await Promise.all([
        owner.browser.post('/admin/admins/role', { email: EMAIL, role: 'writer' }),
        chief.browser.post('/admin/admins/disable', { email: owner.email }),
      ]);
      const owners = (await listAdmins(blog, OPERATOR)).filter(
        ({ role, disabled_at }) => role === 'owner' && !disabled_at,
      );
      expect(owners).toHaveLength(1);
      await expect(disableAdmin(blog, OPERATOR, owners[0].email)).rejects.toThrow('is the last owner');
      await expect(changeRole(blog, OPERATOR, owners[0].email, 'editor')).rejects.toThrow('is the last owner');
    });

    test('of writer ends the preview links that its person made as an editor', async () => {
      const { editor, blog, draft, reader } = site;
      const link = `/previews/${await createPreviewLink(blog, editor.person, (await draft()).id, 1)}`;
      await changeRole(blog, OPERATOR, editor.email, 'owner');
      expect(await reader.status(link)).toBe(200);
      await changeRole(blog, OPERATOR, editor.email, 'writer');
      expect(await reader.status(link)).toBe(404);
    });

    test("below owner manages only its person's own tokens", async () => {
      const { writer, editor, owner, endpoint } = site;
      for (const person of [writer, editor])
        expect((await person.see('/admin/tokens')).match(/\w+@example\.com/g)).toEqual([person.email]);
      expect(textOf(await (await editor.browser.post('/admin/tokens/2/revoke')).text())).toContain('Only an owner');
      expect((await editor.browser.post('/admin/connect/2/disconnect')).status).toBe(403);
      expect((await postMessage(endpoint, writer.token)).status).toBe(200);
      await editor.browser.post('/admin/tokens/3/revoke');
      await owner.browser.post('/admin/tokens/2/revoke');
      for (const { token } of [writer, editor]) expect((await postMessage(endpoint, token)).status).toBe(401);
    });

    test('comes with an invitation, which ends when its maker is no longer an owner', async () => {
      const { owner, blog, origin } = site;
      const linkFor = async (fields) =>
        /\/admin\/join\?code=[\w-]+/.exec(await (await owner.browser.post('/admin/admins', fields)).text())[0];
      const join = async (link) => (await visitor(origin).post(link, { password: PASSWORD, role: 'owner' })).status;
      await join(await linkFor({ email: 'plain@example.com' }));
      await join(await linkFor({ email: 'named@example.com', role: 'editor' }));
      const kept = await linkFor({ email: 'back@example.com', role: 'owner' });
      await changeRole(blog, OPERATOR, owner.email, 'writer');
      expect(await join(kept)).toBe(403);
      for (const [email, role] of [
        ['plain@example.com', 'writer'],
        ['named@example.com', 'editor'],
      ])
        expect(await getAdmin(blog, OPERATOR, email)).toMatchObject({ role });
    });
  });
});
