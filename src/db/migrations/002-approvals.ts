import { type Kysely, sql } from 'kysely';
import { hashBody } from '../formats/body-hash.ts';
import type { Store } from '../store.ts';
import type { Tables } from '../tables.ts';
import { runScript } from './dialects.ts';

/** The columns that this migration reads and writes, as schema 2 has them. */
type Database = Kysely<
  Omit<Tables, 'approvals'> & {
    approvals: Record<'id' | 'action' | 'state' | 'body_hash' | 'outcome' | 'outcome_at', string> & {
      article_id: number;
      revision: number | null;
      fixed_revision: number | null;
    };
  }
>;

const DETACH_FROM_ARTICLES = {
  postgres: 'alter table approvals drop constraint approvals_article_id_fkey',
  // SQLite can drop a foreign key only with its table.
  sqlite: `
    alter table approvals rename to old_approvals;
    create table approvals (
      position integer primary key autoincrement, id text not null unique, article_id integer not null,
      action text not null, revision integer, publish_at text, state text not null, note text,
      admin_id text not null references "user" (id), token_id integer not null references tokens (id),
      created_at text not null, expires_at text not null, decided_by text references "user" (id), decided_at text,
      fixed_revision integer, announce_at text
    );
    insert into approvals select * from old_approvals;
    drop table old_approvals;
    create index approvals_article on approvals (article_id, position);
    create index approvals_pending on approvals (expires_at) where state = 'pending';
    create index approvals_to_announce on approvals (announce_at) where announce_at is not null`,
};

const ADD_COLUMNS = `
  alter table approvals add column title text not null default '';
  alter table approvals add column body_hash text;
  alter table approvals add column reason text;
  alter table approvals add column outcome text;
  alter table approvals add column outcome_at text;
  create index approvals_body on approvals (body_hash);
  update approvals set title = (
    select r.title from articles a join revisions r on r.article_id = a.id
    where a.id = approvals.article_id
      and r.number = coalesce(
        approvals.revision,
        case when approvals.state = 'pending' then coalesce(a.live_revision, a.scheduled_revision) end,
        (select max(number) from revisions where article_id = a.id and created_at <= approvals.created_at),
        1
      )
  )`;

async function hashBodies(db: Database): Promise<void> {
  const asked = db.selectFrom('approvals').select(['article_id', 'revision']).where('action', '=', 'publish');
  for (const { article_id, revision } of await asked.distinct().execute()) {
    const { body } = await db
      .selectFrom('revisions')
      .select('body')
      .where((eb) => eb.and({ article_id, number: revision ?? 0 }))
      .executeTakeFirstOrThrow();
    await db
      .updateTable('approvals')
      .set({ body_hash: hashBody(body) })
      .where((eb) => eb.and({ article_id, revision }))
      .execute();
  }
}

/** Schema 1 left these pending. */
async function endStaleRequests(db: Database): Promise<void> {
  const now = new Date().toISOString();
  const revoked = sql`select id from tokens where revoked_at is not null`;
  const conditions = {
    admin_disabled: sql`admin_id in (select id from "user" where disabled_at is not null)`,
    app_disconnected: sql`token_id in (${revoked} and client_id is not null)`,
    token_revoked: sql`token_id in (${revoked})`,
    revised: sql`action != 'unpublish' and exists (
      select 1 from revisions r where r.article_id = approvals.article_id and r.created_at > approvals.created_at
    )`,
  };
  for (const [reason, condition] of Object.entries(conditions)) {
    await sql`update approvals set state = 'superseded', reason = ${reason}, decided_at = ${now}
      where state = 'pending' and expires_at > ${now} and ${condition}`.execute(db);
  }
}

/** Follows an article's audit entries from an approval on, as far as they tell what became of its revision. */
function outcomeOf(
  approvalId: string,
  revision: number | null,
  entries: { at: string; action: string; detail: string }[],
): { outcome: 'scheduled' | 'published' | 'cancelled' | 'replaced'; outcome_at: string } | undefined {
  const approved = entries.findIndex(
    ({ action, detail }) => action === 'approval.approve' && JSON.parse(detail).approval_id === approvalId,
  );
  let time: string | undefined;
  for (const { at, action, detail } of entries.slice(approved)) {
    const { revision: other, publish_at } = JSON.parse(detail);
    if (action === 'article.schedule' && other === revision) time = publish_at;
    else if (action === 'article.publish' && other === revision)
      return { outcome: 'published', outcome_at: time && time < at ? time : at };
    else if (action === 'article.schedule' || (action === 'article.publish' && other > (revision ?? 0)))
      return { outcome: 'replaced', outcome_at: at };
    else if (/^article\.(unschedule|unpublish|trash)$/.test(action)) return { outcome: 'cancelled', outcome_at: at };
  }
  return time ? { outcome: 'scheduled', outcome_at: time } : undefined;
}

async function fillOutcomes(db: Database): Promise<void> {
  const approved = await db
    .selectFrom('approvals')
    .select(['id', 'article_id', 'revision', 'fixed_revision'])
    .where((eb) => eb.and({ action: 'publish', state: 'approved' }))
    .execute();
  for (const { id, article_id, revision, fixed_revision } of approved) {
    const entries = await db
      .selectFrom('audit')
      .select(['at', 'action', 'detail'])
      .where('article_id', '=', article_id)
      .where('actor', '!=', 'agent')
      .orderBy('id')
      .execute();
    const found = outcomeOf(id, fixed_revision ?? revision, entries);
    if (found) await db.updateTable('approvals').set(found).where('id', '=', id).execute();
  }
}

export async function upgradeApprovals(store: Store): Promise<void> {
  await runScript(store, DETACH_FROM_ARTICLES[store.dialect]);
  await runScript(store, ADD_COLUMNS);
  const db = store.db as unknown as Database;
  await hashBodies(db);
  await endStaleRequests(db);
  await fillOutcomes(db);
}
