// What a correction of an article's date or author does, whether or not it needed a request.

import { findAdmin } from '../../../accounts/people/admin-queries.ts';
import type { Person } from '../../../audit/actor.ts';
import type { Change } from '../../../audit/change.ts';
import { Refusal } from '../../../base/refusal.ts';
import { type Instant, localTimeIn } from '../../../base/time.ts';
import type { Store } from '../../../db/store.ts';
import { type Article, updateArticleRow } from '../../articles/queries/articles.ts';
import { findSite } from '../../settings/queries.ts';
import { clearStampsToPublish, supersedeCorrections, supersedeRequests } from '../requests/request-queries.ts';

/** An admin, whose later names the article follows, or a name alone, or nobody. */
export type Author = Pick<Article, 'author_id' | 'byline'>;

/** What it leaves out stays as it is. */
export interface Correction {
  /** Null has an article that is not live dated by its publication. */
  published_at?: Instant | null;
  author?: Author;
}

async function nameOfAuthor(store: Store, { author_id, byline }: Author): Promise<string> {
  if (author_id === null) return byline ?? '';
  return (await findAdmin(store, 'id', author_id))?.name ?? '';
}

/** Without what the article has already. */
export function changesTo(article: Article, { published_at, author }: Correction): Correction {
  const isNewAuthor = author && (author.author_id !== article.author_id || author.byline !== article.byline);
  const isNewDate = published_at !== undefined && published_at !== article.published_at;
  return { ...(isNewDate && { published_at }), ...(isNewAuthor && { author }) };
}

export function requireFitting(article: Article, { published_at }: Correction): void {
  if (published_at === null && article.status === 'published')
    throw new Refusal('correction.date_needed', {}, 'invalid', 'date');
}

/** Readers see "updated" where the two times fall on different days. A correction must not be the cause of that. */
async function liveAtAfter(store: Store, { live_at, published_at }: Article, date: Instant): Promise<Instant | null> {
  if (!live_at || !published_at) return live_at;
  const { timeZone } = await findSite(store);
  const dayOf = (time: Instant): string => localTimeIn(timeZone, time).slice(0, 10);
  const wasUpdated = dayOf(live_at) > dayOf(published_at);
  return wasUpdated && live_at > date ? live_at : date;
}

export async function applyCorrection(current: Change<Person>, article: Article, given: Correction): Promise<void> {
  const { tx, record } = current;
  const { id: article_id } = article;
  const { published_at, author } = changesTo(article, given);
  if (published_at === undefined && !author) return;
  await supersedeCorrections(current, article_id, 'corrected');
  // Its approvers are shown the author and the date, so other ones need another request.
  if (article.status === 'draft') {
    await supersedeRequests(current, article_id, 'corrected', 'publish');
    await clearStampsToPublish(current, article_id);
  }

  if (published_at !== undefined) {
    await updateArticleRow(tx, article_id, {
      published_at,
      live_at: published_at && (await liveAtAfter(tx, article, published_at)),
      original_published_at: article.original_published_at ?? article.published_at,
      date_corrected: 1,
    });
    await record('article.correct_date', { article_id, old_date: article.published_at, date: published_at });
  }
  if (author) {
    const name = await nameOfAuthor(tx, author);
    await updateArticleRow(tx, article_id, { ...author, author_corrected: 1 });
    await record('article.correct_author', { article_id, old_name: article.author_name, name });
  }
}
