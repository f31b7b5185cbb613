// Every query that picks what readers get is in this file, and each starts from `liveRevisions`.
import { type NotNull, sql } from 'kysely';
import { unpack, unpackForSearch } from '../../db/formats/packed.ts';
import type { Store } from '../../db/store.ts';
import type { Instant } from '../../db/tables.ts';
import { AUTHOR_NAME } from '../articles/queries/articles.ts';
import { type Content, withTopicList } from '../articles/queries/revisions.ts';
import { containsAll, keepContaining, mayContain } from '../search/index-queries.ts';

/** It has no body, since that holds comments. Readers get a rendering. */
export interface LiveArticle extends Omit<Content, 'body'> {
  id: number;
  revision: number;
  author_name: string;
  published_at: Instant;
  live_at: Instant;
  lead: string | null;
}

export interface Range {
  offset: number;
  limit: number;
}

export interface LiveFilter {
  topicSlug?: string;
  authorNames?: string[];
}

type Candidate = Omit<LiveArticle, 'topics'> & { topics: string; search_key: number; folded: Uint8Array };

function liveRevisions({ db }: Store) {
  return db
    .selectFrom('articles as a')
    .innerJoin('revisions as r', (join) =>
      join.onRef('r.article_id', '=', 'a.id').onRef('r.number', '=', 'a.live_revision'),
    )
    .where('a.live_revision', 'is not', null);
}

function liveArticles(store: Store) {
  return liveRevisions(store)
    .leftJoin('user as u', 'u.id', 'a.author_id')
    .leftJoin('renderings as g', (join) => join.onRef('g.article_id', '=', 'a.id').onRef('g.revision', '=', 'r.number'))
    .select(['a.id', 'r.number as revision', 'a.published_at', 'a.live_at', AUTHOR_NAME.as('author_name'), 'g.lead'])
    .select(['r.title', 'r.slug', 'r.summary', 'r.topics', 'r.cover_image'])
    .$narrowType<{ published_at: NotNull; live_at: NotNull }>();
}

/** Finds an article by its present slug or by an earlier one. */
export async function findLiveArticle(store: Store, slug: string): Promise<LiveArticle | undefined> {
  const row = await liveArticles(store)
    .innerJoin('slugs as s', 's.article_id', 'a.id')
    .where('s.slug', '=', slug)
    .executeTakeFirst();
  return row && withTopicList(row);
}

/** Newest first. */
export async function findLiveArticles(
  store: Store,
  { topicSlug, authorNames, offset, limit }: LiveFilter & Range,
): Promise<LiveArticle[]> {
  let query = liveArticles(store);
  if (authorNames) query = query.where(AUTHOR_NAME, 'in', authorNames);
  if (topicSlug !== undefined) {
    const tagged = store.db
      .selectFrom('revision_topics')
      .select(['article_id', 'revision'])
      .where('slug', '=', topicSlug);
    query = query.where(sql<boolean>`(a.id, r.number) in ${tagged}`);
  }
  const rows = await query
    .orderBy('a.published_at', 'desc')
    .orderBy('a.id', 'desc')
    .limit(limit)
    .offset(offset)
    .execute();
  return rows.map(withTopicList);
}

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
    liveArticles(store)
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

export function findLiveTopics(store: Store, limit: number): Promise<{ name: string; count: number }[]> {
  return liveRevisions(store)
    .innerJoin('revision_topics as t', (join) =>
      join.onRef('t.article_id', '=', 'a.id').onRef('t.revision', '=', 'r.number'),
    )
    .select([sql<string>`min(t.name)`.as('name'), sql<number>`count(*)`.as('count')])
    .groupBy('t.slug')
    .orderBy('count', 'desc')
    .orderBy('t.slug')
    .limit(limit)
    .execute();
}

export function findLiveAddresses(store: Store, limit: number): Promise<{ slug: string; live_at: Instant | null }[]> {
  return liveRevisions(store)
    .select(['r.slug', 'a.live_at'])
    .orderBy('a.published_at', 'desc')
    .orderBy('a.id', 'desc')
    .limit(limit)
    .execute();
}

export async function isImageLive(store: Store, imageId: string): Promise<boolean> {
  const shown = await liveRevisions(store)
    .innerJoin('revision_images as i', (join) =>
      join.onRef('i.article_id', '=', 'a.id').onRef('i.revision', '=', 'r.number'),
    )
    .select('a.id')
    .where('i.image_id', '=', imageId)
    .limit(1)
    .executeTakeFirst();
  return shown !== undefined;
}

export async function findLiveAuthorNames(store: Store): Promise<string[]> {
  const rows = await liveRevisions(store)
    .leftJoin('user as u', 'u.id', 'a.author_id')
    .select(AUTHOR_NAME.as('name'))
    .distinct()
    .execute();
  return rows.map(({ name }) => name);
}

export async function findRedirectedSlug(store: Store, path: string): Promise<string | undefined> {
  const redirected = liveRevisions(store)
    .innerJoin('redirects as d', 'd.article_id', 'a.id')
    .where('d.path', '=', path);
  return (await redirected.select('r.slug').orderBy('a.id').executeTakeFirst())?.slug;
}
