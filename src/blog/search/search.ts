import { setImmediate } from 'node:timers/promises';
import type { Actor } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { fold, oneLine } from '../../base/text.ts';
import type { Blog } from '../blog.ts';
import { LIMITS } from '../limits.ts';
import type { LivePage } from '../publishing/live/live-page.ts';
import { readLivePage } from '../publishing/live/live-page.ts';
import { findLiveText, searchLiveArticles } from './live-queries.ts';
import { snippetOf } from './snippet.ts';

/** Each word is a pass over every candidate's text, on the main thread. */
const MAX_WORDS = 10;

/** A page of results takes a pass over the texts of all the pages before it. */
const MAX_SEARCH_PAGES = 50;

export async function search(
  blog: Blog,
  actor: Actor,
  query: string,
  number: number,
): Promise<LivePage & { words: string[] }> {
  authorize(actor, 'site.read');
  const words = [...new Set(fold(oneLine(query.slice(0, LIMITS.query)).toWellFormed()).match(/\S+/g))].slice(
    0,
    MAX_WORDS,
  );
  if (!words.length || number > MAX_SEARCH_PAGES) return { articles: [], number, hasMore: false, words };
  const page = await readLivePage(number, (range) => searchLiveArticles(blog, words, range));
  for (const article of page.articles) {
    // Lets other requests run between long texts.
    await setImmediate();
    const texts = await findLiveText(blog, article.id);
    article.snippet = texts && snippetOf(texts, words);
  }
  return { ...page, hasMore: page.hasMore && number < MAX_SEARCH_PAGES, words };
}
