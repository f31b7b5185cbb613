import type { Store } from '../store.ts';
import { runScript } from './dialects.ts';

/** Every call adds an entry to the audit log, so the index of articles leaves out the entries that have none. */
export function addGateway(store: Store): Promise<void> {
  return runScript(
    store,
    `create table pins (server text primary key, version text not null, definitions text not null);
    create table calls (
      approval_id text primary key references approvals (id), definition text not null, stage text not null,
      changed_at text not null, runner text, lease_until text, problem text, collected_at text
    );
    create index calls_stage on calls (stage, changed_at);
    create table call_results (
      approval_id text primary key references approvals (id), created_at text not null, result text not null
    );
    create index call_results_age on call_results (created_at);
    drop index audit_article;
    create index audit_article on audit (article_id, id) where article_id is not null`,
  );
}
