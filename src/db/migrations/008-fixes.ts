import type { Store } from '../store.ts';
import { runScript } from './dialects.ts';

export function addFixes(store: Store): Promise<void> {
  return runScript(
    store,
    `alter table revisions add column based_on integer;
    alter table revisions add column fix_of integer;
    create table article_subjects (
      article_id integer not null references articles (id) on delete cascade, subject text not null,
      primary key (article_id, subject)
    )`,
  );
}
