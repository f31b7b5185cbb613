// Every query that picks what readers get starts from `liveRevisions`.
import { type NotNull, sql } from 'kysely';
import type { Instant } from '../../../base/time.ts';
import type { Store } from '../../../db/store.ts';
import { type ArticleKind, AUTHOR_NAME } from '../../articles/queries/articles.ts';
import { type Content, withTopicList } from '../../articles/queries/revisions.ts';

/** It has no body, since that holds comments. Readers get a rendering. */
export interface LiveArticle extends Omit<Content, 'body'> {
  id: number;
  kind: ArticleKind;
  revision: number;
  author_id: string | null;
  /** An imported name, which stands in place of the account's. */
  byline: string | null;
  author_name: string;
  published_at: Instant;
  live_at: Instant;
  original_published_at: Instant | null;
  lead: string | null;
}

export interface Range {
  offset: number;
  limit: number;
}

export interface LiveFilter {
  topicSlug?: string;
  /** Those by this account, and those that have any of these names in place of an account's. */
  author?: { id?: string; bylines: string[] };
}

export function liveRevisions({ db }: Store) {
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
    .select(['r.title', 'r.slug', 'r.summary', 'r.topics', 'r.cover_image', 'a.original_published_at'])
    .select(['a.kind', 'a.author_id', 'a.byline'])
    .$narrowType<{ published_at: NotNull; live_at: NotNull }>();
}

/** What lists and feeds hold: everything live but the fixed pages. */
export function listedArticles(store: Store) {
  return liveArticles(store).where('a.kind', '=', 'article');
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
  { topicSlug, author, offset, limit }: LiveFilter & Range,
): Promise<LiveArticle[]> {
  let query = listedArticles(store);
  if (author) {
    const { id, bylines } = author;
    query = query.where((eb) =>
      eb.or([
        ...(id ? [eb('a.author_id', '=', id).and('a.byline', 'is', null)] : []),
        ...bylines.map((byline) => eb('a.byline', '=', byline)),
      ]),
    );
  }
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

export async function findListedArticles(store: Store, ids: number[]): Promise<LiveArticle[]> {
  const rows = ids.length ? await listedArticles(store).where('a.id', 'in', ids).execute() : [];
  return ids.flatMap((id) => rows.filter((row) => row.id === id)).map(withTopicList);
}

/** The listed articles of a topic that were begun just before and just after this one. It reads no more of a large topic. */
export async function findNeighbourIds(store: Store, id: number, topicSlug: string, each: number): Promise<number[]> {
  const tagged = store.db
    .selectFrom('revision_topics as t')
    .innerJoin('articles as a', (join) =>
      join.onRef('a.id', '=', 't.article_id').onRef('a.live_revision', '=', 't.revision'),
    )
    .select('a.id')
    .where('t.slug', '=', topicSlug)
    .where('a.kind', '=', 'article')
    .limit(each);
  const before = await tagged.where('t.article_id', '<', id).orderBy('t.article_id', 'desc').execute();
  const after = await tagged.where('t.article_id', '>', id).orderBy('t.article_id').execute();
  return [...before, ...after].map((row) => row.id);
}

export type LiveAddress = Pick<LiveArticle, 'kind' | 'slug'> & { live_at: Instant | null };

export function findLiveAddresses(store: Store, limit: number): Promise<LiveAddress[]> {
  return liveRevisions(store)
    .select(['a.kind', 'r.slug', 'a.live_at'])
    .orderBy('a.published_at', 'desc')
    .orderBy('a.id', 'desc')
    .limit(limit)
    .execute();
}
