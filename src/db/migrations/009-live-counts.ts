import type { Store } from '../store.ts';
import { runScript } from './dialects.ts';

/** `live_credits` has no key, since a byline can be longer than PostgreSQL indexes. */
export function addLiveCounts(store: Store): Promise<void> {
  return runScript(
    store,
    `create table live_topics (slug text not null, name text not null, count integer not null, primary key (slug, name));
    insert into live_topics
      select t.slug, t.name, count(*) from articles a
      join revision_topics t on t.article_id = a.id and t.revision = a.live_revision
      where a.kind = 'article' group by t.slug, t.name;

    create table live_credits (
      author_id text references "user" (id), byline text, count integer not null,
      latest_at text not null, latest_id integer not null
    );
    insert into live_credits
      select author_id, byline, total, published_at, id from (
        select author_id, byline, published_at, id, count(*) over (partition by author_id, byline) as total,
          row_number() over (partition by author_id, byline order by published_at desc, id desc) as place
        from articles where live_revision is not null and kind = 'article'
      ) ranked
      where place = 1`,
  );
}
