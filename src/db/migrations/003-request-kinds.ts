import type { Store } from '../store.ts';
import { runScript } from './dialects.ts';

const publishInput = (revision: string): string =>
  `'{"revision":' || ${revision} || ',"publish_at":' || coalesce('"' || publish_at || '"', 'null') || '}'`;

/** Every request so far was about an article. */
export function addRequestKinds(store: Store): Promise<void> {
  return runScript(
    store,
    `drop index approvals_article;
    drop index approvals_body;
    alter table approvals rename column action to kind;
    alter table approvals rename column body_hash to fingerprint;
    alter table approvals add column subject text not null default '';
    alter table approvals add column input text not null default '{}';
    alter table approvals add column fixed_input text;
    update approvals set subject = 'article:' || article_id;
    update approvals set input = ${publishInput('revision')} where kind = 'publish';
    update approvals set fixed_input = ${publishInput('fixed_revision')} where fixed_revision is not null;
    alter table approvals drop column article_id;
    alter table approvals drop column revision;
    alter table approvals drop column publish_at;
    alter table approvals drop column fixed_revision;
    create index approvals_subject on approvals (subject, position);
    create index approvals_fingerprint on approvals (fingerprint)`,
  );
}
