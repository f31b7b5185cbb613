// What an import may do to an article that an earlier one made.
import type { Operator } from '../../audit/actor.ts';
import { type Change, change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import type { Article } from '../articles/articles.ts';
import { findArticle } from '../articles/queries/articles.ts';
import type { Blog } from '../blog.ts';
import { takeDown } from '../publishing/transitions.ts';
import { findImport, type ImportRecord, saveImport } from './queries.ts';

export const TAKEN_DOWN = 'It was taken down, since this file is not a public post now.';

const isPublic = (status: string): boolean => status === 'published' || status === 'scheduled';

/** What was done in Ringi is never written over. */
export function whyLeftAlone(
  article: Article | undefined,
  record: ImportRecord,
  isExported: boolean,
): string | undefined {
  if (!article) return `It was article ${record.article_id}, which has been erased.`;
  // A draft's date and author are corrected without approval, so only a review may make those public.
  const isCorrectedDraft = article.status === 'draft' && !!(article.author_corrected || article.date_corrected);
  const isEdited = article.newest_revision !== record.revision || isCorrectedDraft;
  const wentLiveOnTime = record.status === 'scheduled' && article.status === 'published';
  const hasOtherStatus = article.status !== record.status && !wentLiveOnTime;
  // An export's newest revision need not be its live one.
  const wasRolledBack = !isExported && article.status === 'published' && article.live_revision !== record.revision;
  if (!isEdited && !hasOtherStatus && !wasRolledBack) return undefined;
  return `It is article ${article.id}, which has changed in Ringi since, and was kept.`;
}

/**
 * Whatever has been written since, an article goes down when the file that made it public no longer is. That happens
 * once, so that a person can publish it again.
 */
export async function takeDownImported(
  current: Change<Operator>,
  article: Article,
  record: ImportRecord,
): Promise<boolean> {
  if (!isPublic(record.status) || !isPublic(article.status)) return false;
  await takeDown(current, article);
  await saveImport(current.tx, { ...record, status: 'draft' });
  return true;
}

/**
 * For a file that is no post at all, such as a page. If people have published a text of their own since, that stays.
 * Gives what the report should say.
 */
export async function withdrawFormerPost(blog: Blog, operator: Operator, id: number): Promise<string[]> {
  authorize(operator, 'data.transfer');
  return change(blog, operator, async (current) => {
    const [article, record] = [await findArticle(current.tx, id), await findImport(current.tx, id)];
    if (!article || !record) return [];
    if ((article.live_revision ?? 0) > record.revision)
      return [`Article ${id} stays live, as people have published it.`];
    return (await takeDownImported(current, article, record)) ? [TAKEN_DOWN] : [];
  });
}
