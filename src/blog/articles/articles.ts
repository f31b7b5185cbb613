import type { Actor } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { lineText } from '../../base/fields.ts';
import { isId, type Page, readPage } from '../../base/paging.ts';
import { fold } from '../../base/text.ts';
import type { Store } from '../../db/store.ts';
import type { Blog } from '../blog.ts';
import { LIMITS } from '../limits.ts';
import type { ArticleRequest } from '../publishing/article-requests.ts';
import { findLatestRequests } from '../publishing/subject-queries.ts';
import {
  type Article,
  type ArticleKind,
  findArticle,
  findArticles,
  requireArticle,
  type Status,
} from './queries/articles.ts';
import { findRevisions, type Revision, type RevisionHeading, requireRevision } from './queries/revisions.ts';
import { topicSlug } from './topic-names.ts';

export type { Article, ArticleKind, Revision, RevisionHeading, Status };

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

export async function listArticles(
  blog: Blog,
  actor: Actor,
  filter: { status?: Status; kind?: ArticleKind; topic?: string; query?: string; limit?: number; cursor?: string },
): Promise<Page<ArticleWithApproval>> {
  authorize(actor, 'articles.read');
  const { status, kind, topic, query = '', limit: size = 20, cursor } = filter;
  const words = fold(lineText('query', query, LIMITS.query)).match(/\S+/g) ?? [];
  const slug = topic ? topicSlug(lineText('topic', topic, LIMITS.query)) : undefined;
  return readPage({
    name: 'articles',
    isKey: isId,
    keyOf: ({ id }) => id,
    cursor,
    size,
    find: async (before, limit) =>
      withLatestRequests(blog, await findArticles(blog, { status, kind, topicSlug: slug, words, before, limit })),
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
