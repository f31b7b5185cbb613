import { findLiveArticle, findLiveHeadings, type LiveArticle, type LiveHeading } from '../store/live.ts';
import { findImageHosts } from '../store/settings.ts';
import type { Blog } from './blog.ts';
import { type Rendered, renderContent } from './rendering.ts';
import { isSlug } from './slugs.ts';
import { topicSlug } from './topics.ts';

export type { LiveHeading };

const PAGE_SIZE = 20;

export interface LivePage {
  articles: LiveHeading[];
  number: number;
  hasMore: boolean;
  /** As the newest article on the page spells it. */
  topicName: string | undefined;
}

export async function readLivePage(blog: Blog, number: number, topic?: string): Promise<LivePage> {
  const slug = topic === undefined ? undefined : topicSlug(topic);
  const found = await findLiveHeadings(blog, {
    topicSlug: slug,
    offset: (number - 1) * PAGE_SIZE,
    limit: PAGE_SIZE + 1,
  });
  return {
    articles: found.slice(0, PAGE_SIZE),
    number,
    hasMore: found.length > PAGE_SIZE,
    topicName: found[0]?.topics.find((name) => topicSlug(name) === slug),
  };
}

/** The article's slug differs from the given one when that is an earlier address. */
export async function readLiveArticle(
  blog: Blog,
  slug: string,
): Promise<{ article: LiveArticle; rendered: Rendered; imageHosts: string[] } | undefined> {
  const article = isSlug(slug) ? await findLiveArticle(blog, slug) : undefined;
  if (!article) return undefined;
  const imageHosts = await findImageHosts(blog);
  return { article, rendered: await renderContent(article, imageHosts), imageHosts };
}
