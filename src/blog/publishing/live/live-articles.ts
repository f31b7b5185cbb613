import type { Actor } from '../../../audit/actor.ts';
import { authorize } from '../../../audit/permissions.ts';
import { findLiveTopics } from '../../articles/queries/live-counts.ts';
import { findTopicPage } from '../../articles/renamed-topics.ts';
import { isSlug } from '../../articles/slugs.ts';
import { topicSlug } from '../../articles/topic-names.ts';
import type { Blog } from '../../blog.ts';
import type { FinishedRendering } from '../../markdown/facts.ts';
import { finishRendering, renderingOf } from '../../rendering/renderings.ts';
import type { Site } from '../../settings/queries.ts';
import type { LivePage } from './live-page.ts';
import { readLivePage } from './live-page.ts';
import {
  findLiveAddresses,
  findLiveArticle,
  findLiveArticles,
  type LiveAddress,
  type LiveArticle,
} from './live-queries.ts';

export type { LiveArticle };

export async function readIndex(blog: Blog, actor: Actor, number: number): Promise<LivePage> {
  authorize(actor, 'site.read');
  return readLivePage(number, (range) => findLiveArticles(blog, range));
}

/** The name is as the newest article on the page spells it. */
type TopicPage = LivePage & { name?: string };

async function readTopicPage(blog: Blog, slug: string, number: number): Promise<TopicPage> {
  const page = await readLivePage(number, (range) => findLiveArticles(blog, { topicSlug: slug, ...range }));
  return { ...page, name: page.articles[0]?.topics.find((name) => topicSlug(name) === slug) };
}

/** For a topic that has been renamed, it gives the page of the new name. */
export async function readTopic(blog: Blog, actor: Actor, topic: string, number: number): Promise<TopicPage> {
  authorize(actor, 'site.read');
  const page = await readTopicPage(blog, topicSlug(topic), number);
  if (page.name) return page;
  const present = await findTopicPage(blog, topicSlug(topic));
  return present === undefined ? page : readTopicPage(blog, present, number);
}

export async function readLatest(blog: Blog, actor: Actor, limit: number): Promise<LiveArticle[]> {
  authorize(actor, 'site.read');
  return findLiveArticles(blog, { offset: 0, limit });
}

export async function readTopics(blog: Blog, actor: Actor, limit: number): Promise<{ name: string; count: number }[]> {
  authorize(actor, 'site.read');
  return findLiveTopics(blog, limit);
}

export async function readAddresses(blog: Blog, actor: Actor, limit: number): Promise<LiveAddress[]> {
  authorize(actor, 'site.read');
  return findLiveAddresses(blog, limit);
}

/** The article's slug differs from the given one when that is an earlier address. */
export async function readLiveArticle(blog: Blog, actor: Actor, slug: string): Promise<LiveArticle | undefined> {
  authorize(actor, 'site.read');
  return isSlug(slug) ? findLiveArticle(blog, slug) : undefined;
}

export async function readLiveRendering(
  blog: Blog,
  actor: Actor,
  article: LiveArticle,
  { imageHosts }: Site,
): Promise<FinishedRendering> {
  authorize(actor, 'site.read');
  return finishRendering(blog, await renderingOf(blog, article.id, article.revision), article.cover_image, imageHosts);
}
