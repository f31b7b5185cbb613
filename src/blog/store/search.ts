// Both indexes are keyed in the order that results are shown in, so a search stops when its page is full.
import { type Expression, type RawBuilder, sql } from 'kysely';
import { ANY_GRAM, gramsOf, inHeading } from './grams.ts';
import type { Store } from './store.ts';
import type { Instant } from './tables.ts';

/** One has newest revisions by article id, for authors. The other has live renderings by `search_key`, for readers. */
type Index = 'search_grams' | 'live_grams';

function deleteGrams({ db }: Store, index: Index, key: number): Promise<unknown> {
  return db.deleteFrom(index).where('rowid', '=', key).execute();
}

export async function insertGrams(store: Store, index: Index, key: number, grams: number[]): Promise<void> {
  const value = store.dialect === 'sqlite' ? grams.join(' ') : grams;
  await store.db.insertInto(index).values({ rowid: key, grams: value }).execute();
}

export async function indexArticle(store: Store, article_id: number, text: string, grams: number[]): Promise<void> {
  await store.db
    .insertInto('search_texts')
    .values({ article_id, text })
    .onConflict((conflict) => conflict.column('article_id').doUpdateSet({ text }))
    .execute();
  await unindexArticle(store, article_id);
  await insertGrams(store, 'search_grams', article_id, grams);
}

/** The minute of publication, then the id. It is an exact number for 67 million articles, until the year 2225. */
function searchKey(publishedAt: Instant, id: number): number {
  return Math.max(0, Math.floor(Date.parse(publishedAt) / 60_000)) * 2 ** 26 + id;
}

/** Brings an article's entry in the readers' index into line with its live rendering, or with having none. */
export async function indexLive(store: Store, id: number): Promise<void> {
  const { search_key, published_at, folded, folded_heading } = await store.db
    .selectFrom('articles as a')
    .leftJoin('renderings as g', (join) =>
      join.onRef('g.article_id', '=', 'a.id').onRef('g.revision', '=', 'a.live_revision'),
    )
    .select(['a.search_key', 'a.published_at', 'g.folded', 'g.folded_heading'])
    .where('a.id', '=', id)
    .executeTakeFirstOrThrow();
  if (search_key !== null) await deleteGrams(store, 'live_grams', search_key);
  const key = folded !== null && published_at ? searchKey(published_at, id) : null;
  await store.db.updateTable('articles').set({ search_key: key }).where('id', '=', id).execute();
  if (key !== null)
    await insertGrams(store, 'live_grams', key, [
      ...gramsOf(folded ?? ''),
      ...inHeading(gramsOf(folded_heading ?? '')),
    ]);
}

/** The index has no foreign key to cascade by. */
export function unindexArticle(store: Store, id: number): Promise<unknown> {
  return deleteGrams(store, 'search_grams', id);
}

export function mayContain(
  { dialect }: Store,
  index: Index,
  words: string[],
  part: 'text' | 'heading' = 'text',
): RawBuilder<boolean> {
  const wanted = gramsOf(words.join(' '), 'longest');
  const grams = part === 'heading' ? inHeading(wanted) : wanted;
  return dialect === 'sqlite'
    ? sql`${sql.table(index)} match ${`(${grams.join(' ')}) OR ${ANY_GRAM}`}`
    : sql`(read_grams(grams) @> ${grams} or read_grams(grams) @> ${[ANY_GRAM]})`;
}

export function containsAll({ dialect }: Store, text: Expression<unknown>, words: string[]): RawBuilder<boolean> {
  const position = sql.raw(dialect === 'sqlite' ? 'instr' : 'strpos');
  return sql<boolean>`(${sql.join(
    words.map((word) => sql`${position}(${text}, ${word}) > 0`),
    sql` and `,
  )})`;
}
