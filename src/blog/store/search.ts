import { type Expression, type RawBuilder, sql } from 'kysely';
import type { Store } from './store.ts';

// Japanese has no spaces to split on, so the index holds character n-grams. It only narrows the candidates:
// the folded text decides. Grams are hashed, which bounds a row's size. Changing the hash needs a migration.

function hashGram(text: string, start: number, length: number): number {
  let hash = 0x811c9dc5;
  for (let index = start; index < start + length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x9e3779b1);
  return hash >>> 12;
}

/** Every single character and pair, and triples of ASCII, whose pairs are too common to narrow anything. */
function gramsOf(text: string): number[] {
  const grams = new Set<number>();
  let run = 0;
  let asciiRun = 0;
  for (let end = 1; end <= text.length; end++) {
    const code = text.charCodeAt(end - 1);
    run = code <= 0x20 ? 0 : run + 1;
    asciiRun = run > 0 && code < 0x80 ? asciiRun + 1 : 0;
    const longest = asciiRun >= 3 ? 3 : Math.min(run, 2);
    for (let length = 1; length <= longest; length++) grams.add(hashGram(text, end - length, length));
  }
  return [...grams];
}

export async function removeFromIndex({ db }: Store, articleId: number): Promise<void> {
  await db.deleteFrom('search_texts').where('article_id', '=', articleId).execute();
  await sql`delete from search_grams where rowid = ${articleId}`.execute(db);
}

export async function indexArticle(store: Store, articleId: number, foldedText: string): Promise<void> {
  await removeFromIndex(store, articleId);
  await store.db.insertInto('search_texts').values({ article_id: articleId, text: foldedText }).execute();
  const grams = gramsOf(foldedText);
  const value = store.dialect === 'sqlite' ? grams.join(' ') : grams;
  await sql`insert into search_grams (rowid, grams) values (${articleId}, ${value})`.execute(store.db);
}

export function containsAll({ dialect }: Store, articleId: Expression<unknown>, words: string[]): RawBuilder<boolean> {
  const grams = gramsOf(words.join(' '));
  const hasGrams = dialect === 'sqlite' ? sql`search_grams match ${grams.join(' ')}` : sql`grams @> ${grams}`;
  const position = sql.raw(dialect === 'sqlite' ? 'instr' : 'strpos');
  const hasWords = sql.join(
    words.map((word) => sql`${position}(s.text, ${word}) > 0`),
    sql` and `,
  );
  return sql<boolean>`${articleId} in (select rowid from search_grams where ${hasGrams})
    and exists (select 1 from search_texts s where s.article_id = ${articleId} and ${hasWords})`;
}
