import { sql } from 'kysely';
import type { Store } from '../store.ts';
import { runScript } from './dialects.ts';

/**
 * A record now outlives its article, so that an erased one is not imported again. SQLite can't drop a foreign key.
 * A date before the day of the import came from the file.
 */
export async function keepImports(store: Store): Promise<void> {
  await runScript(
    store,
    `create table earlier_imports as select * from imports;
    drop table imports;
    create table imports (
      article_id integer primary key, old_blog text not null, source text not null, root text not null, post_key text,
      title text not null, body_hash text not null, date text, revision integer not null, status text not null
    );
    insert into imports (article_id, old_blog, source, root, title, body_hash, revision, status)
      select article_id, root, source, root, title, body_hash, revision, status from earlier_imports;
    drop table earlier_imports;
    update imports set date = (
      select a.published_at from articles a join revisions r on r.article_id = a.id and r.number = 1
      where a.id = imports.article_id and substr(a.published_at, 1, 10) < substr(r.created_at, 1, 10)
    );
    create index imports_source on imports (source);
    create table fetched_images (
      url_hash text primary key, image_id text not null references images (id) on delete cascade, width integer
    );
    create index fetched_images_image on fetched_images (image_id)`,
  );
  await recallErased(store);
}

/** Those that were erased already left their title in the audit log. */
async function recallErased({ db }: Store): Promise<void> {
  const { rows } = await sql<{ article_id: number; detail: string }>`select article_id, detail from audit
    where action = 'article.erase' and article_id in (select article_id from audit where action = 'article.import')`.execute(
    db,
  );
  for (const { article_id, detail } of rows)
    await sql`insert into imports (article_id, old_blog, source, root, title, body_hash, revision, status)
      values (${article_id}, '', '', '', ${JSON.parse(detail).title}, '', 0, 'trashed')`.execute(db);
}
