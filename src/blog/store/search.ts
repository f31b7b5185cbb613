import { type Expression, type RawBuilder, sql } from 'kysely';
import { ANY_GRAM, gramsOf } from './grams.ts';
import type { Store } from './store.ts';

/** One has each article's newest revision, for authors. The other has renderings, for readers. */
type Index = 'search_grams' | 'rendering_grams';

export async function saveGrams({ db, dialect }: Store, index: Index, id: number, grams: number[]): Promise<void> {
  await sql`delete from ${sql.table(index)} where rowid = ${id}`.execute(db);
  const value = dialect === 'sqlite' ? grams.join(' ') : grams;
  await sql`insert into ${sql.table(index)} (rowid, grams) values (${id}, ${value})`.execute(db);
}

export async function indexArticle(store: Store, article_id: number, text: string, grams: number[]): Promise<void> {
  await store.db
    .insertInto('search_texts')
    .values({ article_id, text })
    .onConflict((conflict) => conflict.column('article_id').doUpdateSet({ text }))
    .execute();
  await saveGrams(store, 'search_grams', article_id, grams);
}

/** The indexes have no foreign keys to cascade by. */
export async function removeFromIndexes({ db }: Store, articleId: number): Promise<void> {
  await sql`delete from search_grams where rowid = ${articleId}`.execute(db);
  await sql`delete from rendering_grams where rowid in (select id from renderings where article_id = ${articleId})`.execute(
    db,
  );
}

export function mayContain(
  { dialect }: Store,
  index: Index,
  id: Expression<unknown>,
  words: string[],
): RawBuilder<boolean> {
  const grams = gramsOf(words.join(' '));
  const table = sql.table(index);
  const matches =
    dialect === 'sqlite'
      ? sql`${table} match ${`(${grams.join(' ')}) OR ${ANY_GRAM}`}`
      : sql`(grams @> ${grams} or grams @> ${[ANY_GRAM]})`;
  return sql<boolean>`${id} in (select rowid from ${table} where ${matches})`;
}

export function containsAll({ dialect }: Store, text: Expression<unknown>, words: string[]): RawBuilder<boolean> {
  const position = sql.raw(dialect === 'sqlite' ? 'instr' : 'strpos');
  return sql<boolean>`(${sql.join(
    words.map((word) => sql`${position}(${text}, ${word}) > 0`),
    sql` and `,
  )})`;
}
