import { type RawBuilder, type Selectable, sql, type Updateable } from 'kysely';
import { Refusal } from '../../../base/refusal.ts';
import type { Instant } from '../../../base/time.ts';
import { compiledOnce } from '../../../db/compiled.ts';
import type { Store } from '../../../db/store.ts';
import type { ArticleKind } from '../../../db/tables/articles.ts';
import type { Tables } from '../../../db/tables.ts';
import { updateAuthorPages } from '../../authors/addresses.ts';
import { deleteUnusedRenderings } from '../../rendering/queries.ts';
import { indexLive, keepContaining, mayContain, unindexArticle } from '../../search/index-queries.ts';
import { withCountsUpdated } from './live-counts.ts';
import { type Content, type Revision, requireRevision, withTopicList } from './revisions.ts';

export type { ArticleKind };

export type Status = 'draft' | 'scheduled' | 'published' | 'trashed';

/** An article, with the title, slug and topics of its newest revision, unless a filter asked for the live one. */
export interface Article extends Selectable<Tables['articles']> {
  status: Status;
  author_name: string;
  title: string;
  slug: string;
  topics: string[];
  updated_at: Instant;
  live_slug: string | null;
}

export interface ArticleFilter {
  /** Without one, everything but the trash. `scheduled` also finds a published article with a scheduled update. */
  status?: Status;
  kind?: ArticleKind;
  topicSlug?: string;
  /** Folded words that must all occur. */
  words?: string[];
  /** With `live`, the topic and the words are those that readers see. */
  in?: 'newest' | 'live';
  /** An account's own articles, or those that show any of these names. */
  author?: { id: string } | { names: string[] };
  /** Only those whose newest revision is not the live one. */
  hasNewerWork?: boolean;
  ids?: number[];
  before?: number;
  limit: number;
}

export const AUTHOR_NAME = sql<string>`coalesce(a.byline, u.name, '')`;

/** Spelled as the index `articles_status` is, or that would go unused. */
const STATUS = sql<Status>`case
  when a.trashed_at is not null then 'trashed'
  when a.live_revision is not null then 'published'
  when a.scheduled_revision is not null then 'scheduled'
  else 'draft' end`;

function hasStatus(status: Status | undefined): RawBuilder<boolean> {
  // As a subquery, so that the database reads the index `articles_scheduled` instead of every article in order.
  if (status === 'scheduled') return sql`a.id in (select id from articles where scheduled_at is not null)`;
  return status ? sql`${STATUS} = ${status}` : sql`a.trashed_at is null`;
}

function selectArticles({ db }: Store, shown: 'newest' | 'live' = 'newest') {
  return db
    .selectFrom('articles as a')
    .leftJoin('user as u', 'u.id', 'a.author_id')
    .innerJoin('revisions as r', (join) =>
      join.onRef('r.article_id', '=', 'a.id').onRef('r.number', '=', `a.${shown}_revision`),
    )
    .leftJoin('revisions as live', (join) =>
      join.onRef('live.article_id', '=', 'a.id').onRef('live.number', '=', 'a.live_revision'),
    )
    .selectAll('a')
    .select([STATUS.as('status'), AUTHOR_NAME.as('author_name'), 'live.slug as live_slug'])
    .select(['r.title', 'r.slug', 'r.topics', 'r.created_at as updated_at']);
}

const findArticleRow = compiledOnce((store, id: number) => selectArticles(store).where('a.id', '=', id));

export async function findArticle(store: Store, id: number): Promise<Article | undefined> {
  const row = await findArticleRow(store, id);
  return row && withTopicList(row);
}

function isBy(author: NonNullable<ArticleFilter['author']>): RawBuilder<boolean> {
  if ('id' in author) return sql`a.author_id = ${author.id} and a.byline is null`;
  return sql`${AUTHOR_NAME} in (${sql.join(author.names)})`;
}

/** With words, those that may contain them. */
function selectFiltered(store: Store, filter: ArticleFilter) {
  const { status, kind, topicSlug, words = [], author, ids, before, limit, in: shown = 'newest' } = filter;
  const walksGrams = words.length > 0 && shown === 'newest';
  // The id as the most telling index has it, so that the database walks that one and stops when the page is full.
  const id = sql.ref(walksGrams ? 'search_grams.rowid' : topicSlug === undefined ? 'a.id' : 't.article_id');
  let query = selectArticles(store, shown).where(hasStatus(status));
  if (kind) query = query.where('a.kind', '=', kind);
  if (author) query = query.where(isBy(author));
  if (ids) query = query.where('a.id', 'in', ids);
  if (filter.hasNewerWork) query = query.whereRef('a.live_revision', '<>', 'a.newest_revision');
  if (before !== undefined) query = query.where(id, '<', before);
  // The readers' index is in the order of publication, and so can't be walked by id.
  if (words.length && shown === 'live') {
    const keys = store.db
      .selectFrom('live_grams')
      .select('rowid')
      .where(mayContain(store, 'live_grams', words));
    query = query.where('a.search_key', 'in', keys);
  }
  return query
    .$if(walksGrams, (query) =>
      query.innerJoin('search_grams', 'search_grams.rowid', 'a.id').where(mayContain(store, 'search_grams', words)),
    )
    .$if(topicSlug !== undefined, (query) =>
      query
        .innerJoin('revision_topics as t', (join) =>
          join.onRef('t.article_id', '=', 'a.id').onRef('t.revision', '=', `a.${shown}_revision`),
        )
        .where('t.slug', '=', topicSlug ?? ''),
    )
    .orderBy(id, 'desc')
    .limit(limit);
}

const FOLDED_TEXT = {
  newest: sql<Uint8Array>`(select folded from search_texts where article_id = a.id)`,
  live: sql<Uint8Array>`(select folded from renderings where article_id = a.id and revision = a.live_revision)`,
};

export async function findArticles(store: Store, filter: ArticleFilter): Promise<Article[]> {
  if (!filter.words?.length) return (await selectFiltered(store, filter).execute()).map(withTopicList);
  const findCandidates = (limit: number, last?: { id: number }) =>
    selectFiltered(store, { ...filter, limit, before: last?.id ?? filter.before })
      // As a subquery, so that a text is read only after every cheaper test.
      .select(FOLDED_TEXT[filter.in ?? 'newest'].as('folded'))
      .execute();
  type Candidate = Awaited<ReturnType<typeof findCandidates>>[number];
  return (await keepContaining<Candidate>(filter.words, filter.limit, findCandidates)).map(withTopicList);
}

/** As articles show them, the most frequent first. */
export async function findAuthorNames({ db }: Store): Promise<string[]> {
  const rows = await db
    .selectFrom('articles as a')
    .leftJoin('user as u', 'u.id', 'a.author_id')
    .select(AUTHOR_NAME.as('author_name'))
    .groupBy('author_name')
    .orderBy(sql`count(*)`, 'desc')
    .orderBy('author_name')
    .execute();
  return rows.flatMap(({ author_name }) => author_name || []);
}

export async function findDueArticleIds({ db }: Store, now: Instant): Promise<number[]> {
  const rows = await db.selectFrom('articles').select('id').where('scheduled_at', '<=', now).execute();
  return rows.map(({ id }) => id);
}

/** By article id. */
export async function findScheduledTimes({ db }: Store): Promise<Map<number, Instant | null>> {
  const rows = await db
    .selectFrom('articles')
    .select(['id', 'scheduled_at'])
    .where('scheduled_at', 'is not', null)
    .execute();
  return new Map(rows.map(({ id, scheduled_at }) => [id, scheduled_at]));
}

export async function insertArticle(
  { db }: Store,
  fields: { kind?: ArticleKind; author_id: string | null; byline?: string | null },
): Promise<number> {
  const insert = db
    .insertInto('articles')
    .values({ ...fields, newest_revision: 1 })
    .returning('id');
  return (await insert.executeTakeFirstOrThrow()).id;
}

export async function updateArticleRow(
  store: Store,
  id: number,
  changes: Updateable<Tables['articles']>,
): Promise<void> {
  const changesAny = (...columns: (keyof typeof changes)[]): boolean => columns.some((column) => column in changes);
  const update = () => store.db.updateTable('articles').set(changes).where('id', '=', id).execute();
  if (changesAny('live_revision', 'published_at', 'author_id', 'byline')) await withCountsUpdated(store, id, update);
  else await update();
  if (changesAny('live_revision', 'published_at')) await indexLive(store, id);
  if (changesAny('live_revision', 'scheduled_revision')) await deleteUnusedRenderings(store, id);
  if (changesAny('live_revision', 'author_id', 'byline')) await updateAuthorPages(store, id);
}

export async function deleteArticleRow(store: Store, id: number): Promise<void> {
  await unindexArticle(store, id);
  await store.db.deleteFrom('articles').where('id', '=', id).execute();
}

export async function requireArticle(store: Store, id: number): Promise<Article> {
  const article = await findArticle(store, id);
  if (!article) throw new Refusal('article.missing', { id }, 'not_found');
  return article;
}

const findRowWithContent = compiledOnce((store, id: number) =>
  selectArticles(store).select(['r.summary', 'r.cover_image', 'r.body']).where('a.id', '=', id),
);

/** With the whole content of its newest revision, in one query. */
export async function requireArticleWithContent(store: Store, id: number): Promise<Article & Content> {
  const row = await findRowWithContent(store, id);
  if (!row) throw new Refusal('article.missing', { id }, 'not_found');
  return withTopicList(row);
}

export async function requireArticleRevision(store: Store, id: number, number: number): Promise<Revision> {
  return requireRevision(store, await requireArticle(store, id), number);
}

export async function requireWritableArticle(store: Store, id: number): Promise<Article> {
  const article = await requireArticle(store, id);
  if (article.status === 'trashed') {
    throw new Refusal('article.in_trash', { id }, 'conflict');
  }
  return article;
}
