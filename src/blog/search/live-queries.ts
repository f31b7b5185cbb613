import type { NotNull } from 'kysely';
import { sql } from 'kysely';
import { unpack, unpackForSearch } from '../../db/formats/packed.ts';
import type { Store } from '../../db/store.ts';
import { withTopicList } from '../articles/queries/revisions.ts';
import type { LiveArticle, Range } from '../publishing/live/live-queries.ts';
import { listedArticles, liveRevisions } from '../publishing/live/live-queries.ts';
import { containsAll, keepContaining, mayContain } from './index-queries.ts';

type Candidate = Omit<LiveArticle, 'topics'> & { topics: string; search_key: number; folded: Uint8Array };

/**
 * Those with all the folded words: first where the title and topics have them, and newest first within that.
 * No other article affects a rank.
 */
export async function searchLiveArticles(
  store: Store,
  words: string[],
  { offset, limit }: Range,
): Promise<LiveArticle[]> {
  const isInHeading = containsAll(store, sql.ref('g.folded_heading'), words);
  const candidates = (part: 'heading' | 'text') =>
    listedArticles(store)
      .innerJoin('live_grams', 'live_grams.rowid', 'a.search_key')
      .where(mayContain(store, 'live_grams', words, part))
      .orderBy('live_grams.rowid', 'desc');
  const byHeading = await candidates('heading')
    .where(isInHeading)
    .limit(offset + limit)
    .execute();
  const byText = await keepContaining(words, offset + limit - byHeading.length, (count, last?: Candidate) =>
    candidates('text')
      .select(['live_grams.rowid as search_key', 'g.folded'])
      .$narrowType<{ folded: NotNull }>()
      .where((eb) => eb.not(isInHeading))
      // FTS5 skips ahead only to an integer, and the driver may bind a large number as a float.
      .$if(!!last, (query) => query.where('live_grams.rowid', '<', sql<number>`cast(${last?.search_key} as bigint)`))
      .limit(count)
      .execute(),
  );
  return [...byHeading, ...byText].slice(offset).map(withTopicList);
}

export async function findLiveText(
  store: Store,
  articleId: number,
): Promise<{ text: string; folded: string } | undefined> {
  const packed = await liveRevisions(store)
    .innerJoin('renderings as g', (join) =>
      join.onRef('g.article_id', '=', 'a.id').onRef('g.revision', '=', 'r.number'),
    )
    .select(['g.text', 'g.folded'])
    .where('a.id', '=', articleId)
    .executeTakeFirst();
  return packed && { text: await unpack(packed.text), folded: `${await unpackForSearch(packed.folded)}` };
}
