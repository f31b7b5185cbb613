import { json } from 'node:stream/consumers';
import { expect } from 'vitest';
import { newLocation } from '../../support/blog.ts';
import { locationFlags } from '../../support/command.ts';
import { raw } from '../../support/host.ts';
import { serveOnLoopback } from '../../support/http.ts';
import { writeServers } from '../../support/open-gateway.ts';
import { expectOldAccess, handOutAccess, setUpBlog } from './blog-access.ts';
import { useAccountCommands, useTransferCommands } from './blog-commands.ts';
import { auditLogIn, readBlog } from './blog-data.ts';
import { serveBlog } from './blog-site.ts';
import { useBlogTools } from './blog-tools.ts';
import { named } from './cases.ts';

const OTHER_DATABASE = { sqlite: 'postgres', postgres: 'sqlite' };

async function startWebhook() {
  const texts = [];
  const { origin } = await serveOnLoopback(async (request, response) => {
    texts.push((await json(request)).text);
    response.end('ok');
  });
  const announces = (title) => named('the webhook', () => expect.poll(() => texts.join('\n')).toContain(title));
  return { flags: ['--webhook', origin], announces };
}

/** A result may gain fields, but none that it had may change. */
async function expectSameData(site, old) {
  const data = await readBlog(site, old);
  for (const [name, before] of Object.entries(old.data)) {
    await named(name, () => expect(data[name]).toMatchObject(before));
  }
}

async function expectWorkGoesOn(site, old) {
  const owner = site.browser(old.cookie);
  const { call, client } = await site.connect(old.token);
  const statusAfter = {
    'to publish': 'published',
    'to schedule': 'scheduled',
    'to unpublish': 'draft',
    'to delete': 'trashed',
  };
  for (const [name, status] of Object.entries(statusAfter)) {
    await named(`the waiting request ${name} is carried out on one approval`, async () => {
      const request = old.requests[name];
      expect(await owner.text('/admin/approvals')).toContain(request.approval_id);
      await owner.decide(request, 'approve');
      expect((await call('get_article', { id: request.article_id })).status).toBe(status);
    });
  }
  await named('an idempotency key still finds its draft', async () => {
    expect((await call('create_article', old.repeatedDraft.input)).id).toBe(old.repeatedDraft.id);
  });
  await named('importing the same folder again adds no article', async () => {
    const idsNow = async () => (await call('list_articles', { limit: 100 })).articles.map(({ id }) => id).sort();
    const before = await idsNow();
    await site.run(['import', old.imported]);
    expect(await idsNow()).toEqual(before);
  });
  await client.close();
}

async function expectExportComesIn(release, old) {
  const { articles } = JSON.parse(await release.place().run(['import', old.exported, '--json']));
  const states = (list) => list.map(({ title, status }) => `${title}: ${status}`).sort();
  expect(states(articles)).toEqual(states(old.data.articles));
}

/** Fills a blog through release 0.1 and stops it. Gives the steps that follow. */
export async function startBlog(oldRelease, database) {
  const location = await newLocation(database);
  const webhook = await startWebhook();
  const oldSite = await serveBlog(oldRelease, location, webhook.flags);
  const { owner, token } = await named('setting up', () => setUpBlog(oldSite));
  const old = { token, cookie: owner.cookie };
  Object.assign(old, await useBlogTools(oldSite, owner, token));
  Object.assign(old, await named('OAuth and links', () => handOutAccess(oldSite, owner, old.repeatedDraft.id)));
  Object.assign(old, await useAccountCommands(oldSite));
  Object.assign(old, await useTransferCommands(oldSite));
  old.data = await readBlog(oldSite, old);
  expect(old.data.settings).toMatchObject({
    name: '開発日誌',
    language: 'ja',
    timeZone: 'Asia/Tokyo',
    imageHost: true,
  });
  await webhook.announces('old waiting');
  await oldSite.stop();

  async function expectRestored(release, kind) {
    const restored = await newLocation(kind);
    await release.place().run(['restore', old.backup, ...locationFlags(restored)]);
    const site = await serveBlog(release, restored);
    await expectSameData(site, old);
    await site.stop();
  }

  async function upgrade(release) {
    const site = await serveBlog(release, location, [...webhook.flags, '--gateway', writeServers({ notes: raw() })]);
    await named('all data is there, and the old session opens it', () => expectSameData(site, old));
    await expectOldAccess(site, old);
    await expectWorkGoesOn(site, old);

    await useBlogTools(site, site.browser(old.cookie), token);
    await useAccountCommands(site);
    const { backup } = await useTransferCommands(site);
    await webhook.announces('new waiting');
    await named('the audit log is whole', async () => {
      const before = auditLogIn(old.backup);
      expect(auditLogIn(backup).slice(0, before.length)).toEqual(before);
      expect(await site.browser(old.cookie).text(`/admin/audit?article=${old.repeatedDraft.id}`)).toContain('laptop');
    });
    await site.stop();

    await named('its old backup restores into the other database', () =>
      expectRestored(release, OTHER_DATABASE[database]),
    );
    await named('its old export is imported', () => expectExportComesIn(release, old));
  }

  async function goBack(release) {
    const { code, stderr } = await release.place().attempt(['admin', 'list', ...locationFlags(location)]);
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('written by a newer version') });
    await expectRestored(release, database);
  }

  return { upgrade, goBack };
}
