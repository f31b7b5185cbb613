import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { disableAdmin, enableAdmin } from '../../src/accounts/people/admins.ts';
import { OPERATOR } from '../../src/audit/actor.ts';
import { upgradeAccounts } from '../../src/db/migrations/002-accounts.ts';
import { EMAIL, startBlog } from '../support/blog.ts';
import { onEachDatabase } from '../support/needs.ts';

const SECOND = 'second@example.com';
const textOf = async (admin, path) => (await admin.text(path)).replace(/<[^>]+>/g, '');
const share = async (admin) =>
  /\/previews\/[\w-]+/.exec(await (await admin.post('/admin/articles/1/revisions/1/links')).text())[0];

async function twoAdmins(database) {
  const site = await startBlog({ database });
  await site.draft();
  const agent = await site.secondAgent();
  return { ...site, agent, first: await site.signInWithPassword(), second: await site.signInWithPassword(SECOND) };
}

/** Takes away what the upgrade adds, which leaves these tables as schema 1 wrote them, and upgrades them again. */
async function upgradeFromSchema1(blog) {
  await sql`drop index audit_action`.execute(blog.db);
  for (const [table, column] of [
    ['audit', 'admin_name'],
    ['preview_links', 'admin_id'],
    ['tokens', 'form_hash'],
  ]) {
    await blog.db.schema.alterTable(table).dropColumn(column).execute();
  }
  await upgradeAccounts(blog);
}

onEachDatabase((database) => {
  test("an admin who takes another's name is still told apart, under the name of the time", async () => {
    const { first, second, agent } = await twoAdmins(database);
    await agent.call('update_article', { id: 1, base_revision: 1, body: 'two' });
    await second.post('/admin/account', { name: 'Editor' });
    await second.post('/admin/articles/1/revisions/2/publish');

    const log = await textOf(first, '/admin/audit');
    expect(log).toContain(`Saved revision 2Second through the token “desktop” · ${SECOND}`);
    expect(log).toContain(`Changed a name Second → EditorSecond · ${SECOND}`);
    expect(log).toContain(`Published revision 2Editor · ${SECOND}`);
    expect(log, 'the filter').toContain(`AnyEditor · ${EMAIL}Editor · ${SECOND}`);
    for (const path of [
      '/admin/articles/1',
      '/admin/articles/1/revisions/2',
      '/admin/articles/1/revisions/2/changes',
    ]) {
      expect(await textOf(first, path), path).toContain(`Editor through the token “desktop” · ${SECOND}`);
    }
  });

  test("disabling an admin ends their preview links for good, and nobody else's", async () => {
    const { first, second, blog, reader } = await twoAdmins(database);
    const [kept, ended] = [await share(first), await share(second)];
    await disableAdmin(blog, OPERATOR, SECOND);
    await enableAdmin(blog, OPERATOR, SECOND);
    expect(await reader.status(kept)).toBe(200);
    expect(await reader.status(ended)).toBe(404);
  });

  test("the upgrade finds each link's maker, and the names that the log still has", async () => {
    const { first, second, blog, reader, signInWithPassword } = await twoAdmins(database);
    const [mine, theirs] = [await share(first), await share(second)];
    await second.post('/admin/account', { name: 'Editor' });
    // As schema 1 disabled an admin: their links stayed.
    await blog.db.updateTable('preview_links').set({ admin_id: null }).execute();
    await disableAdmin(blog, OPERATOR, SECOND);
    await enableAdmin(blog, OPERATOR, SECOND);
    const later = await share(await signInWithPassword(SECOND));
    await upgradeFromSchema1(blog);

    expect(await reader.status(theirs), 'made before its maker was disabled').toBe(404);
    expect(await reader.status(later), 'made after').toBe(200);
    const log = await textOf(first, '/admin/audit?action=preview.share');
    expect(log.match(/(?<=revision 1).*?example\.com/g)).toEqual([`Editor · ${SECOND}`, SECOND, `Editor · ${EMAIL}`]);
    await disableAdmin(blog, OPERATOR, SECOND);
    expect(await reader.status(later), 'once its maker is disabled again').toBe(404);
    expect(await reader.status(mine)).toBe(200);
  });
});
