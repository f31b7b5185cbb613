import type { Store } from '../store.ts';
import { runScript } from './dialects.ts';

const PREVIEW_LINK_LIFETIME_MS = 30 * 86_400_000;

export async function upgradeAccounts(store: Store): Promise<void> {
  await runScript(
    store,
    `alter table audit add column admin_name text;
    create index audit_action on audit (action, id);
    alter table preview_links add column admin_id text references "user" (id);
    alter table tokens add column form_hash text`,
  );
  await fillAuditNames(store);
  await fillLinkMakers(store);
}

function entriesOf({ db }: Store, action: string) {
  return db.selectFrom('audit').select(['id', 'at', 'admin_id', 'detail']).where('action', '=', action).orderBy('id');
}

/** Schema 1 kept no name from before an admin's first rename, so those entries show only the email. */
async function fillAuditNames(store: Store): Promise<void> {
  const { db } = store;
  for (const admin of await db.selectFrom('user').select(['id', 'name']).execute()) {
    const renames = await entriesOf(store, 'admin.rename').where('admin_id', '=', admin.id).execute();
    const names = renames.map(({ id, detail }) => ({ after: id, name: JSON.parse(detail).name as string }));
    for (const { after, name } of names.length ? names : [{ after: 0, name: admin.name }]) {
      await db
        .updateTable('audit')
        .set({ admin_name: name })
        .where('admin_id', '=', admin.id)
        .where('id', '>', after)
        .execute();
    }
  }
}

/** A link and its audit entry were written at one instant. It ends here if its maker has been disabled since. */
async function fillLinkMakers(store: Store): Promise<void> {
  const { db } = store;
  const admins = await db.selectFrom('user').select(['id', 'email']).execute();
  const disablings = await entriesOf(store, 'admin.disable').execute();
  for (const link of await db.selectFrom('preview_links').select(['id', 'article_id', 'expires_at']).execute()) {
    const entry = await entriesOf(store, 'preview.share')
      .where('article_id', '=', link.article_id)
      .where('at', '=', new Date(Date.parse(link.expires_at) - PREVIEW_LINK_LIFETIME_MS).toISOString())
      .executeTakeFirst();
    const maker = admins.find(({ id }) => id === entry?.admin_id);
    if (!entry || !maker) continue;
    const wasDisabled = disablings.some(({ id, detail }) => id > entry.id && JSON.parse(detail).email === maker.email);
    if (wasDisabled) await db.deleteFrom('preview_links').where('id', '=', link.id).execute();
    else await db.updateTable('preview_links').set({ admin_id: maker.id }).where('id', '=', link.id).execute();
  }
}
