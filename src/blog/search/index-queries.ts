// Both indexes are keyed in the order that results are shown in, so a search stops when its page is full.
import { setImmediate } from 'node:timers/promises';
import { type Expression, type RawBuilder, sql } from 'kysely';
import type { Instant } from '../../base/time.ts';
import { unpack, unpackForSearch } from '../../db/formats/packed.ts';
import type { Store } from '../../db/store.ts';
import { ANY_GRAM, gramsOf, inHeading } from './grams.ts';

/** One has newest revisions by article id, for authors. The other has live renderings by `search_key`, for readers. */
type Index = 'search_grams' | 'live_grams';

/** What a gram that no other article has adds to an index. */
const BYTES_PER_GRAM = { sqlite: 12, postgres: 60 };
/** How many candidates are read at once: at first a page of results, and more when most of them fail. */
const CANDIDATES = { first: 25, most: 100 };

/** A text as the authors' search keeps it. */
export interface Searchable {
  folded: Uint8Array;
  grams: number[];
}

function deleteGrams({ db }: Store, index: Index, key: number): Promise<unknown> {
  return db.deleteFrom(index).where('rowid', '=', key).execute();
}

async function insertGrams(store: Store, index: Index, key: number, grams: number[]): Promise<void> {
  const value = store.dialect === 'sqlite' ? grams.join(' ') : grams;
  await store.db.insertInto(index).values({ rowid: key, grams: value }).execute();
}

/** Gives about how many bytes it has stored. */
export async function indexArticle(store: Store, article_id: number, { folded, grams }: Searchable): Promise<number> {
  // Deleted first, so that SQLite puts the new text into the same pages.
  await store.db.deleteFrom('search_texts').where('article_id', '=', article_id).execute();
  await store.db.insertInto('search_texts').values({ article_id, folded }).execute();
  await unindexArticle(store, article_id);
  await insertGrams(store, 'search_grams', article_id, grams);
  return folded.length + grams.length * BYTES_PER_GRAM[store.dialect];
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
  if (key !== null && folded)
    await insertGrams(store, 'live_grams', key, [
      ...gramsOf(await unpack(folded)),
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

/**
 * The first candidates whose text has all the words. The database can't look into a packed text, so that is done here.
 * `findCandidates` gives those that follow the last one that it gave.
 */
export async function keepContaining<Row extends { folded: Uint8Array }>(
  words: string[],
  limit: number,
  findCandidates: (count: number, last: Row | undefined) => Promise<Row[]>,
): Promise<Omit<Row, 'folded'>[]> {
  const found: Omit<Row, 'folded'>[] = [];
  let last: Row | undefined;
  for (let count = CANDIDATES.first; found.length < limit; count = Math.min(2 * count, CANDIDATES.most)) {
    const candidates = await findCandidates(count, last);
    for (const { folded, ...row } of candidates) {
      const text = await unpackForSearch(folded);
      if (words.every((word) => text.includes(word))) found.push(row);
      if (found.length === limit) return found;
    }
    if (candidates.length < count) break;
    last = candidates.at(-1);
    // SQLite answers at once, so without this no other request would run until the last candidate.
    await setImmediate();
  }
  return found;
}

/** For a database whose tables have just been copied. */
export async function rebuildIndexes(store: Store): Promise<void> {
  for (const { id } of await store.db.selectFrom('articles').select('id').execute()) {
    const texts = await store.db.selectFrom('search_texts').select('folded').where('article_id', '=', id).execute();
    for (const { folded } of texts) await insertGrams(store, 'search_grams', id, gramsOf(await unpack(folded)));
    await indexLive(store, id);
  }
}
