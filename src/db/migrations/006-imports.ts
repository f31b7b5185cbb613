import type { Store } from '../store.ts';
import { runScript } from './dialects.ts';

/** A record now outlives its article, so that an erased one is not imported again. SQLite can't drop a foreign key. */
export function keepImports(store: Store): Promise<void> {
  return runScript(
    store,
    `create table earlier_imports as select * from imports;
    drop table imports;
    create table imports (
      article_id integer primary key, source text not null, root text not null, post_key text, title text not null,
      body_hash text not null, date text, revision integer not null, status text not null
    );
    insert into imports (article_id, source, root, title, body_hash, revision, status)
      select article_id, source, root, title, body_hash, revision, status from earlier_imports;
    drop table earlier_imports;
    create index imports_source on imports (source);
    create table fetched_images (
      url_hash text primary key, image_id text not null references images (id) on delete cascade, width integer
    );
    create index fetched_images_image on fetched_images (image_id)`,
  );
}
