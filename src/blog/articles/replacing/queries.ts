import { setImmediate } from 'node:timers/promises';
import { type RawBuilder, sql } from 'kysely';
import type { Store } from '../../../db/store.ts';
import { containsAll } from '../../search/index-queries.ts';
import { longestLineOf } from '../text/lines.ts';

/** SQLite reads on the main thread, so other requests get a turn after this many articles. */
const ARTICLES_AT_ONCE = 100;
/** The databases take the product of the two lengths to look for a text. */
const MAX_PROBE = 20;

function mayHave(store: Store, text: string): RawBuilder<boolean> {
  // Within one line, since bodies end theirs in different ways.
  const probe = [...longestLineOf(text)].slice(0, MAX_PROBE).join('');
  const inColumns = ['title', 'summary', 'slug', 'body'].map((name) =>
    containsAll(store, sql.ref(`r.${name}`), [probe]),
  );
  const inTopics = containsAll(store, sql.ref('r.topics'), [JSON.stringify(probe).slice(1, -1)]);
  return sql`exists (
    select 1 from revisions r
    where r.article_id = a.id
      and (r.number in (a.newest_revision, a.live_revision, a.scheduled_revision) or r.fix_of is not null)
      and (${sql.join([...inColumns, inTopics], sql` or `)}))`;
}

/**
 * The articles outside the trash that may have the text in a revision that still matters, in order. It reads the texts
 * themselves: the search indexes are folded, which joins some characters, and the readers' one has no comments.
 */
export async function* idsThatMayHave(store: Store, text: string): AsyncGenerator<number> {
  for (let last = 0; ; await setImmediate()) {
    const rows = await store.db
      .selectFrom('articles as a')
      .select([
        'a.id',
        sql<number>`case when a.trashed_at is null and ${mayHave(store, text)} then 1 else 0 end`.as('found'),
      ])
      .where('a.id', '>', last)
      .orderBy('a.id')
      .limit(ARTICLES_AT_ONCE)
      .execute();
    for (const { id, found } of rows) if (found) yield id;
    if (rows.length < ARTICLES_AT_ONCE) return;
    last = rows.at(-1)?.id ?? last;
  }
}
