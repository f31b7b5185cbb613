import { z } from 'zod';
import { pageResult, RESULT_CHARACTERS } from '../../base/result-size.ts';
import { READS_ONLY } from '../../guard/definitions.ts';
import type { ListFilter } from '../articles/articles.ts';
import { type Found, type FoundArticle, searchArticles } from '../search/finding.ts';
import { MAX_MATCHES, type Match } from '../search/matches.ts';
import { cursor, defineTool } from './context.ts';
import { articleFields } from './results.ts';

/** For each article. A page gives up matches before it gives up articles. */
const MATCHES_SHOWN = [MAX_MATCHES, 5, 3, 2];

export const listArticles = defineTool({
  name: 'list_articles',
  title: 'List or search articles',
  description:
    'Returns `articles`, newest first and without bodies, and `next_cursor`. Use it to find an id or a text, or whether a subject is covered. With a query, each has `match_count` and its first `matches`, with their lines.',
  input: z.strictObject({
    status: z
      .enum(['draft', 'scheduled', 'published', 'trashed'])
      .optional()
      .describe('scheduled includes scheduled updates. Default: all but trashed.'),
    kind: z.enum(['article', 'page']).optional().describe('page means fixed pages. Default: both.'),
    topic: z.string().optional().describe('A name from list_topics.'),
    author: z.string().optional().describe('A name as results show it, or me.'),
    query: z
      .string()
      .optional()
      .describe('Words, separated by spaces, that must all occur. Case and width are ignored. At most 200 characters.'),
    in: z
      .enum(['newest', 'live'])
      .optional()
      .describe('The revisions to search and show. live is what readers see. Default: newest, maybe unpublished.'),
    limit: z.int().min(1).max(100).optional().describe('1 to 100. Default: up to 20, as fit in 10,000 characters.'),
    cursor,
  }),
  hints: READS_ONLY,
  async run(filter, { blog, agent, origin }) {
    const found = await searchArticles(blog, agent, filter);
    const message = whatItMissed(filter, found);
    const budget = RESULT_CHARACTERS - 200 - message.length;
    const entry = (article: FoundArticle, shown: number): object => ({
      ...(filter.in === 'live' ? liveFields(article, origin) : articleFields(article, origin)),
      ...(article.matches && {
        match_count: article.matches.count,
        matches: article.matches.first.slice(0, shown).sort(byPlace),
      }),
    });
    const fits = (shown: number): boolean =>
      JSON.stringify(found.items.map((one) => entry(one, shown))).length <= budget;
    const shown = (filter.query && MATCHES_SHOWN.find(fits)) || 1;
    return {
      ...pageResult('articles', found, (article) => entry(article, shown), filter.limit ? Infinity : budget),
      ...(message && { message }),
    };
  },
});

function liveFields(article: FoundArticle, origin: string): object {
  const { live_revision, newest_revision } = article;
  return {
    ...articleFields({ ...article, newest_revision: live_revision ?? newest_revision }, origin),
    ...(live_revision !== newest_revision && { newest_revision }),
  };
}

function byPlace(one: Match, other: Match): number {
  return ('line' in one ? one.line : 0) - ('line' in other ? other.line : 0);
}

/** `status: published` picks articles, and is easily taken to pick their published text. */
function whatItMissed(filter: ListFilter, { items, missedIds }: Found): string {
  const mayMislead = !filter.in && filter.status === 'published' && !!(filter.query || filter.topic);
  const showsUnpublished = mayMislead && items.some((article) => article.live_revision !== article.newest_revision);
  if (!showsUnpublished && !missedIds.length) return '';
  return [
    "This looked at each article's newest revision, which readers may not see yet.",
    missedIds.length > 0 &&
      `It leaves out articles that match only in their live text, such as ${missedIds.join(', ')}.`,
    'For what readers see, send in: "live".',
  ]
    .filter(Boolean)
    .join(' ');
}
