import { parseId } from '../../base/paging.ts';
import { EnglishRefusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import type { ResourceDefinition, ResourceTemplateDefinition } from '../../guard/definitions.ts';
import { getArticle, getRevision, listArticles } from '../articles/articles.ts';
import { getGuide } from '../style/guide.ts';
import type { ToolContext } from './context.ts';

export function articleUri(id: number | string): string {
  return `ringi://articles/${id}`;
}

/** The newest revision, with its other fields above the body. */
export async function articleText({ blog, agent }: ToolContext, givenId: string): Promise<string> {
  const id = parseId(givenId);
  if (!id) throw new EnglishRefusal(`${quote(givenId)} is not an article's id.`, 'not_found');
  const article = await getArticle(blog, agent, id);
  const { number, title, slug, summary, topics, cover_image, body } = await getRevision(blog, agent, article);
  const fields = {
    id: article.id,
    revision: number,
    status: article.status,
    live_revision: article.live_revision,
    title,
    slug,
    summary,
    topics,
    cover_image,
  };
  const lines = Object.entries(fields).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return ['---', ...lines, '---', body].join('\n');
}

/** Digits complete to the recent ids that start with them. Words find articles. */
export async function completeArticleId(typed: string, { blog, agent }: ToolContext): Promise<string[]> {
  const isNumber = /^\d*$/.test(typed);
  const { items } = await listArticles(blog, agent, { query: isNumber ? '' : typed, limit: 100 });
  return items.map(({ id }) => String(id)).filter((id) => !isNumber || id.startsWith(typed));
}

export const guideResource: ResourceDefinition<ToolContext> = {
  name: 'guide',
  title: 'Writing guide',
  description: "This blog's Markdown dialect and house style, and how a draft gets published.",
  uri: 'ringi://guide',
  mimeType: 'text/markdown',
  read: ({ blog, agent }) => getGuide(blog, agent),
};

export const articleResources: ResourceTemplateDefinition<ToolContext> = {
  name: 'article',
  title: 'An article',
  description: "An article's newest revision, whole, with its other fields above the body.",
  uriTemplate: articleUri('{id}'),
  mimeType: 'text/markdown',
  read: ({ id = '' }, context) => articleText(context, id),
  complete: { id: completeArticleId },
  async list(cursor, { blog, agent }) {
    const { items, nextCursor } = await listArticles(blog, agent, { cursor, limit: 100 });
    return {
      resources: items.map(({ id, slug, title, status }) => ({
        uri: articleUri(id),
        name: slug,
        title,
        description: `${title} (${status})`,
      })),
      nextCursor: nextCursor ?? undefined,
    };
  },
};
