import { setImmediate } from 'node:timers/promises';
import type { Actor } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { checkStorable } from '../../base/fields.ts';
import { Refusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import { readAuthorsOf } from '../authors/public-authors.ts';
import type { Blog } from '../blog.ts';
import { findSite } from '../settings/queries.ts';
import { type CountedAuthor, groupCredits, rankAuthors } from './authors.ts';
import { type Day, dayIn, daysIn, monthOf, type Period, splitPeriod } from './calendar.ts';
import { cleanPeriod, type GivenPeriod, periodBefore } from './period.ts';
import {
  findCountedCredits,
  findFirstCountedDay,
  findViewedArticle,
  findViewsByArticle,
  findViewsByDate,
  findViewsByReferrer,
  type Selection,
  sumViews,
  type ViewedArticle,
} from './queries.ts';
import { plainHost } from './referrers.ts';

export type { ViewedArticle };

/** A longer period is reported by month. */
export const MAX_DAYS_BY_DAY = 92;

export interface ViewQuery extends GivenPeriod {
  articleId?: number;
  /** A slug, or a name that only one author has. */
  author?: string;
  referrer?: string;
  /** For each ranking. */
  limit: number;
}

export interface Ranking<Item> {
  items: (Item & { views: number })[];
  hasMore: boolean;
}

export interface ViewReport extends Period {
  unit: Selection['unit'];
  timeZone: string;
  today: Day;
  /** Of the whole blog. Nothing until a view has been stored. */
  firstCountedDay: Day | undefined;
  /** What the query's filters name. */
  article: ViewedArticle | undefined;
  author: { name: string } | undefined;
  referrer: string | undefined;
  views: number;
  /** Of as many days just before. Nothing if counting began later than those. */
  previousViews: number | undefined;
  /** Every day or month of the period, in order. */
  series: (Period & { views: number })[];
  articlesRead: number;
  articles: Ranking<ViewedArticle>;
  authors: Ranking<{ name: string; slug: string }>;
  referrers: Ranking<{ name: string }>;
}

function cleanReferrer(given = ''): string | undefined {
  checkStorable('referrer', given);
  return plainHost(given.trim()) || undefined;
}

function requireAuthor(authors: CountedAuthor[], given: string): CountedAuthor {
  const named = authors.filter(({ name }) => name === given);
  const author = authors.find(({ slug }) => slug === given) ?? (named.length === 1 ? named[0] : undefined);
  if (!author) throw new Refusal('views.no_author', { text: quote(given) }, 'not_found');
  return author;
}

/** SQLite works on this thread, so requests get a turn before each large query. */
function afterOtherRequests<Result>(query: () => Promise<Result>): Promise<Result> {
  return setImmediate().then(query);
}

export async function readViews(blog: Blog, actor: Actor, query: ViewQuery): Promise<ViewReport> {
  authorize(actor, 'views.read');
  const { timeZone } = await findSite(blog);
  const today = dayIn(timeZone, Date.now());
  const period = cleanPeriod(query, today);
  const unit = daysIn(period) > MAX_DAYS_BY_DAY ? 'month' : 'day';
  const referrer = cleanReferrer(query.referrer);
  const id = query.articleId;
  const article = id ? await findViewedArticle(blog, id) : undefined;
  if (id && !article) throw new Refusal('article.missing', { id }, 'not_found');
  const credits = await findCountedCredits(blog);
  const authors = groupCredits(credits, await readAuthorsOf(blog, actor, credits));
  const author = query.author ? requireAuthor(authors, query.author) : undefined;
  const selection: Selection = { ...period, unit, articleId: id, credits: author?.credits, referrer };

  const firstCountedDay = await findFirstCountedDay(blog);
  const previous = { ...selection, ...periodBefore(period) };
  const isComparable = firstCountedDay !== undefined && firstCountedDay <= previous.from;
  const previousViews = isComparable ? await sumViews(blog, previous) : undefined;
  const byDate = await afterOtherRequests(() => findViewsByDate(blog, selection));
  const articles = await afterOtherRequests(() => findViewsByArticle(blog, selection));
  const referrers = await afterOtherRequests(() => findViewsByReferrer(blog, selection, query.limit + 1));

  const series = splitPeriod(period, unit).map((part) => ({
    ...part,
    views: byDate.get(unit === 'day' ? part.from : monthOf(part.from)) ?? 0,
  }));
  const top = <Item>(items: Item[]) => ({ items: items.slice(0, query.limit), hasMore: items.length > query.limit });
  return {
    ...period,
    unit,
    timeZone,
    today,
    firstCountedDay,
    article,
    author,
    referrer,
    views: series.reduce((sum, { views }) => sum + views, 0),
    previousViews,
    series,
    articlesRead: articles.length,
    articles: top(articles),
    authors: top(
      rankAuthors(
        authors,
        articles.filter(({ kind }) => kind === 'article'),
      ),
    ),
    referrers: top(referrers),
  };
}
