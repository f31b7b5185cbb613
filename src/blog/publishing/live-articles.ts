import { unescape as unescapeUrl } from 'node:querystring';
import { setImmediate } from 'node:timers/promises';
import { LIMITS } from '../../base/fields.ts';
import { fold, oneLine } from '../../base/text.ts';
import { isSlug } from '../articles/slugs.ts';
import { topicSlug } from '../articles/topics.ts';
import type { Blog } from '../blog.ts';
import { renderingOf, type Shown, show } from '../rendering/renderings.ts';
import { snippetOf } from '../search/snippet.ts';
import type { Site } from '../settings/queries.ts';
import {
  findLiveAddresses,
  findLiveArticle,
  findLiveArticles,
  findLiveAuthorNames,
  findLiveText,
  findLiveTopics,
  findRedirectedSlug,
  type LiveArticle,
  type Range,
  searchLiveArticles,
} from './live-queries.ts';

export type { LiveArticle };

const PAGE_SIZE = 20;
/** Each word is a pass over every candidate's text, which SQLite makes on the main thread. */
const MAX_WORDS = 10;
/** A page of results takes a pass over the texts of all the pages before it. */
const MAX_SEARCH_PAGES = 50;

export interface LivePage {
  articles: (LiveArticle & { snippet?: string })[];
  number: number;
  hasMore: boolean;
}

async function readPage(number: number, find: (range: Range) => Promise<LiveArticle[]>): Promise<LivePage> {
  const found = await find({ offset: (number - 1) * PAGE_SIZE, limit: PAGE_SIZE + 1 });
  return { articles: found.slice(0, PAGE_SIZE), number, hasMore: found.length > PAGE_SIZE };
}

export function readIndex(blog: Blog, number: number): Promise<LivePage> {
  return readPage(number, (range) => findLiveArticles(blog, range));
}

/** The name is as the newest article on the page spells it. */
export async function readTopic(blog: Blog, topic: string, number: number): Promise<LivePage & { name?: string }> {
  const slug = topicSlug(topic);
  const page = await readPage(number, (range) => findLiveArticles(blog, { topicSlug: slug, ...range }));
  return { ...page, name: page.articles[0]?.topics.find((name) => topicSlug(name) === slug) };
}

/** An author's address is made from the name, as a topic's is. An admin with nothing live has no page. */
export async function readAuthor(blog: Blog, author: string, number: number): Promise<LivePage & { name?: string }> {
  const authorNames = (await findLiveAuthorNames(blog)).filter((name) => topicSlug(name) === topicSlug(author));
  if (!authorNames.length) return { articles: [], number, hasMore: false };
  const page = await readPage(number, (range) => findLiveArticles(blog, { authorNames, ...range }));
  return { ...page, name: page.articles[0]?.author_name };
}

export async function search(blog: Blog, query: string, number: number): Promise<LivePage & { words: string[] }> {
  const words = [...new Set(fold(oneLine(query.slice(0, LIMITS.query)).toWellFormed()).match(/\S+/g))].slice(
    0,
    MAX_WORDS,
  );
  if (!words.length || number > MAX_SEARCH_PAGES) return { articles: [], number, hasMore: false, words };
  const page = await readPage(number, (range) => searchLiveArticles(blog, words, range));
  for (const article of page.articles) {
    // Lets other requests run between long texts.
    await setImmediate();
    const texts = await findLiveText(blog, article.id);
    article.snippet = texts && snippetOf(texts, words);
  }
  return { ...page, hasMore: page.hasMore && number < MAX_SEARCH_PAGES, words };
}

export function readLatest(blog: Blog, limit: number): Promise<LiveArticle[]> {
  return findLiveArticles(blog, { offset: 0, limit });
}

export function readTopics(blog: Blog, limit: number): Promise<{ name: string; count: number }[]> {
  return findLiveTopics(blog, limit);
}

export function readAddresses(blog: Blog, limit: number): ReturnType<typeof findLiveAddresses> {
  return findLiveAddresses(blog, limit);
}

/** The article's slug differs from the given one when that is an earlier address. */
export async function readLiveArticle(blog: Blog, slug: string): Promise<LiveArticle | undefined> {
  return isSlug(slug) ? findLiveArticle(blog, slug) : undefined;
}

export async function showLive(
  blog: Blog,
  { id, revision, cover_image }: LiveArticle,
  { imageHosts }: Site,
): Promise<Shown> {
  return show(blog, await renderingOf(blog, id, revision), cover_image, imageHosts);
}

/** One spelling for a path or a URL, however it is encoded and whether or not it ends in `/` or `index.html`. */
export function redirectKey(address: string): string | undefined {
  const path = address.length <= LIMITS.url && URL.parse(address, 'https://blog.invalid')?.pathname;
  const key = oneLine(unescapeUrl(path || ''))
    .normalize()
    .replace(/\/(index\.html?)?$/, '');
  return key && key.length <= LIMITS.oldPath ? key : undefined;
}

/** The slug of the live article that had this address on the site that it was imported from. */
export async function readRedirect(blog: Blog, address: string): Promise<string | undefined> {
  const key = redirectKey(address);
  return key && findRedirectedSlug(blog, key);
}
