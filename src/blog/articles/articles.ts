import type { Actor } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { lineText } from '../../base/fields.ts';
import { isId, type Page, readPage } from '../../base/paging.ts';
import { Refusal } from '../../base/refusal.ts';
import { fold, quote } from '../../base/text.ts';
import type { Store } from '../../db/store.ts';
import type { Blog } from '../blog.ts';
import { LIMITS } from '../limits.ts';
import type { ArticleRequest } from '../publishing/requests/article-requests.ts';
import { findLatestRequests } from '../publishing/requests/subject-queries.ts';
import {
  type Article,
  type ArticleFilter,
  type ArticleKind,
  findArticle,
  findArticles,
  findAuthorNames,
  requireArticle,
  requireArticleWithContent,
  type Status,
} from './queries/articles.ts';
import {
  type Content,
  findRevisions,
  type Revision,
  type RevisionHeading,
  requireRevision,
} from './queries/revisions.ts';
import { topicSlug } from './topic-names.ts';

export type { Article, ArticleKind, Revision, RevisionHeading, Status };

const AUTHORS_NAMED = 20;

export type ArticleWithApproval = Article & { approval: ArticleRequest | undefined };

async function withLatestRequests(store: Store, articles: Article[]): Promise<ArticleWithApproval[]> {
  const latest = await findLatestRequests(
    store,
    articles.map(({ id }) => id),
  );
  return articles.map((article) => ({ ...article, approval: latest.get(article.id) }));
}

export async function getArticle(blog: Blog, actor: Actor, id: number): Promise<ArticleWithApproval> {
  authorize(actor, 'articles.read');
  return { ...(await requireArticle(blog, id)), approval: (await findLatestRequests(blog, [id])).get(id) };
}

/** With the content of its newest revision. */
export async function getArticleWithContent(
  blog: Blog,
  actor: Actor,
  id: number,
): Promise<ArticleWithApproval & Content> {
  authorize(actor, 'articles.read');
  const article = await requireArticleWithContent(blog, id);
  return { ...article, approval: (await findLatestRequests(blog, [id])).get(id) };
}

/** Nothing if it has been erased, or never existed. */
export async function lookUpArticle(blog: Blog, actor: Actor, id: number): Promise<Article | undefined> {
  authorize(actor, 'articles.read');
  return findArticle(blog, id);
}

/** Without a number, the newest. */
export async function getRevision(blog: Blog, actor: Actor, article: Article, number?: number): Promise<Revision> {
  authorize(actor, 'articles.read');
  return requireRevision(blog, article, number);
}

export interface ListFilter extends Pick<ArticleFilter, 'status' | 'kind' | 'in'> {
  topic?: string;
  query?: string;
  /** A name as articles show it, or `me`. */
  author?: string;
  limit?: number;
  cursor?: string;
}

async function authorFilter(store: Store, actor: Actor, given: string): Promise<ArticleFilter['author']> {
  const comparable = (name: string): string => fold(name).replace(/\s/g, '');
  const wanted = comparable(lineText('name', given, LIMITS.query));
  if (wanted === 'me' && 'adminId' in actor) return { id: actor.adminId };
  const known = await findAuthorNames(store);
  const names = known.filter((name) => comparable(name) === wanted);
  if (names.length) return { names };
  const isLike = (name: string): number => Number(comparable(name).includes(wanted));
  const likely = known.toSorted((one, other) => isLike(other) - isLike(one)).slice(0, AUTHORS_NAMED);
  const list = [...likely, 'me'].map(quote).join(', ');
  throw new Refusal('search.unknown_author', { name: quote(given), names: list }, 'not_found');
}

export async function readFilter(store: Store, actor: Actor, given: ListFilter): Promise<Omit<ArticleFilter, 'limit'>> {
  const { status, kind, topic, query = '', author } = given;
  if (given.in === 'live' && (status === 'draft' || status === 'trashed'))
    throw new Refusal('search.never_live', { status });
  return {
    status,
    kind,
    in: given.in,
    words: [...new Set(fold(lineText('query', query, LIMITS.query)).match(/\S+/g))],
    topicSlug: topic ? topicSlug(lineText('topic', topic, LIMITS.query)) : undefined,
    author: author ? await authorFilter(store, actor, author) : undefined,
  };
}

export async function listArticles(blog: Blog, actor: Actor, given: ListFilter): Promise<Page<ArticleWithApproval>> {
  authorize(actor, 'articles.read');
  const filter = await readFilter(blog, actor, given);
  return readPage({
    name: 'articles',
    isKey: isId,
    keyOf: ({ id }) => id,
    cursor: given.cursor,
    size: given.limit ?? 20,
    find: async (before, limit) => withLatestRequests(blog, await findArticles(blog, { ...filter, before, limit })),
  });
}

export async function listRevisions(
  blog: Blog,
  actor: Actor,
  { id }: Article,
  cursor?: string,
): Promise<Page<RevisionHeading>> {
  authorize(actor, 'articles.read');
  return readPage({
    name: `revisions of ${id}`,
    isKey: isId,
    keyOf: ({ number }) => number,
    cursor,
    size: 50,
    find: (before, limit) => findRevisions(blog, id, { before, limit }),
  });
}
