import type { Store } from '../store.ts';
import { DIALECTS, runScript } from './dialects.ts';

const KEPT_COLUMNS = `position, id, kind, subject, input, fixed_input, title, fingerprint, state, note, admin_id, token_id,
  created_at, expires_at, decided_by, decided_at, announce_at, reason, outcome, outcome_at`;

const LET_PEOPLE_ASK = {
  postgres: 'alter table approvals alter column token_id drop not null',
  // SQLite can drop a constraint only with its table.
  sqlite: `
    alter table approvals rename to old_approvals;
    create table approvals (
      position integer primary key autoincrement, id text not null unique, kind text not null, subject text not null,
      input text not null, fixed_input text, title text not null, fingerprint text, state text not null, note text,
      admin_id text not null references "user" (id), token_id integer references tokens (id),
      created_at text not null, expires_at text not null, decided_by text references "user" (id), decided_at text,
      announce_at text, reason text, outcome text, outcome_at text
    );
    insert into approvals (${KEPT_COLUMNS}) select ${KEPT_COLUMNS} from old_approvals;
    drop table old_approvals;
    create index approvals_pending on approvals (expires_at) where state = 'pending';
    create index approvals_subject on approvals (subject, position);
    create index approvals_fingerprint on approvals (fingerprint)`,
};

const FIRST_ROUND = `
  select first.id from approvals first
  where first.subject = approvals.subject and first.kind = approvals.kind and first.position > coalesce((
    select max(done.position) from approvals done
    where done.subject = approvals.subject and done.kind = approvals.kind
      and done.state = 'approved' and done.position < approvals.position
  ), 0)
  order by first.position limit 1`;

/** An approval of any round, or else a person's publishing of the article after the round was asked for. */
const CONCLUSION = `
  coalesce(
    (select max(done.decided_at) from approvals done where done.first_round = approvals.first_round and done.state = 'approved'),
    (select a.live_at from articles a
      where approvals.kind = 'publish' and approvals.state != 'pending'
        and a.id = cast(substr(approvals.subject, 9) as integer) and a.live_at > approvals.created_at)
  )`;

/** Every request so far needed one editor, so each approval becomes the stamp of that one step. */
export async function addRoutes(store: Store): Promise<void> {
  const { serial } = DIALECTS[store.dialect];
  const ofApproval = 'approval_id text not null references approvals (id)';
  const ofAdmin = 'admin_id text not null references "user" (id)';
  await runScript(store, LET_PEOPLE_ASK[store.dialect]);
  await runScript(
    store,
    `alter table approvals add column route text not null default '{"steps":[{"role":"editor"}],"notRequester":false}';
    alter table approvals add column asker_note text;
    alter table approvals add column fixer_ids text not null default '[]';
    alter table approvals add column co_asker_ids text not null default '[]';
    alter table approvals add column concluded_at text;
    alter table approvals add column first_round text not null default '';
    update approvals set first_round = (${FIRST_ROUND});
    create index approvals_rounds on approvals (first_round, position);
    update approvals set concluded_at = (${CONCLUSION});
    create index approvals_asker on approvals (admin_id, position);

    create table stamps (
      position ${serial}, ${ofApproval}, step integer not null, ${ofAdmin}, note text, created_at text not null,
      cleared_at text, cleared_reason text
    );
    create index stamps_approval on stamps (approval_id);
    create unique index stamps_step on stamps (approval_id, step) where cleared_at is null;
    create unique index stamps_person on stamps (approval_id, admin_id) where cleared_at is null;
    insert into stamps (approval_id, step, admin_id, note, created_at)
      select id, 0, decided_by, note, decided_at from approvals where state = 'approved' order by position;

    create table request_views (
      ${ofApproval}, ${ofAdmin}, seen text not null, viewed_at text not null, primary key (approval_id, admin_id)
    );

    create table comments (
      position ${serial}, id text not null unique, ${ofApproval}, thread_id text not null, ${ofAdmin},
      token_id integer references tokens (id), text text not null, quote text, anchor text, created_at text not null,
      resolved_by text references "user" (id), resolved_at text
    );
    create index comments_approval on comments (approval_id);

    create table notifications (
      id ${serial}, ${ofApproval}, event text not null, ${ofAdmin}, token_id integer references tokens (id),
      step integer not null, created_at text not null, send_at text not null
    );
    create index notifications_due on notifications (send_at);
    insert into notifications (approval_id, event, admin_id, token_id, step, created_at, send_at)
      select id, 'asked', admin_id, token_id, 0, created_at, announce_at from approvals
      where state = 'pending' and announce_at is not null order by position;
    drop index if exists approvals_to_announce;
    alter table approvals drop column announce_at`,
  );
}
