import { type Approval, findLatestApproval, findLatestApprovals } from '../../approvals/queries.ts';
import { LIMITS, lineText } from '../../base/fields.ts';
import { isId, type Page, readPage } from '../../base/paging.ts';
import { Refusal } from '../../base/refusal.ts';
import { fold } from '../../base/text.ts';
import { now } from '../../base/time.ts';
import type { Blog } from '../blog.ts';
import { type Article, findArticle, findArticles, type Status } from './queries/articles.ts';
import { findRevision, findRevisions, type Revision } from './queries/revisions.ts';
import { topicSlug } from './topics.ts';

export type { Article, Revision, Status };
export { findArticle, findRevision };

export type ArticleWithApproval = Article & { approval: Approval | undefined };

export async function requireArticle(blog: Blog, id: number): Promise<Article> {
  const article = await findArticle(blog, id);
  if (!article) throw new Refusal(`There is no article ${id}. Look up its id in the list of articles.`, 'not_found');
  return article;
}

export async function requireWritableArticle(blog: Blog, id: number): Promise<Article> {
  const article = await requireArticle(blog, id);
  if (article.status === 'trashed') {
    throw new Refusal(`Article ${id} is in the trash. A person can restore it in the admin site.`, 'conflict');
  }
  return article;
}

export async function requireRevision(
  blog: Blog,
  article: Article,
  number = article.newest_revision,
): Promise<Revision> {
  const revision = await findRevision(blog, article.id, number);
  if (!revision) {
    throw new Refusal(
      `Article ${article.id} has no revision ${number}. Its newest is ${article.newest_revision}.`,
      'not_found',
    );
  }
  return revision;
}

async function withApprovals(blog: Blog, articles: Article[]): Promise<ArticleWithApproval[]> {
  const ids = articles.map(({ id }) => id);
  const latest = await findLatestApprovals(blog, ids, now());
  return articles.map((article) => ({
    ...article,
    approval: latest.find(({ article_id }) => article_id === article.id),
  }));
}

export async function getArticle(blog: Blog, id: number): Promise<ArticleWithApproval> {
  return { ...(await requireArticle(blog, id)), approval: await findLatestApproval(blog, id, now()) };
}

export async function listArticles(
  blog: Blog,
  filter: { status?: Status; topic?: string; query?: string; limit?: number; cursor?: string },
): Promise<Page<ArticleWithApproval>> {
  const { status, topic, query = '', limit: size = 20, cursor } = filter;
  const words = fold(lineText('query', query, LIMITS.query)).match(/\S+/g) ?? [];
  const slug = topic ? topicSlug(lineText('topic', topic, LIMITS.query)) : undefined;
  return readPage({
    name: 'articles',
    isKey: isId,
    keyOf: ({ id }) => id,
    cursor,
    size,
    find: async (before, limit) =>
      withApprovals(blog, await findArticles(blog, { status, topicSlug: slug, words, before, limit })),
  });
}

export function listRevisions(blog: Blog, { id }: Article, cursor?: string): Promise<Page<Omit<Revision, 'body'>>> {
  return readPage({
    name: `revisions of ${id}`,
    isKey: isId,
    keyOf: ({ number }) => number,
    cursor,
    size: 50,
    find: (before, limit) => findRevisions(blog, id, { before, limit }),
  });
}
