import type { Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { Refusal } from '../../base/refusal.ts';
import { deleteArticleRow, findArticle, requireArticle, updateArticleRow } from '../articles/queries/articles.ts';
import type { Blog } from '../blog.ts';
import { moveToTrash } from './transitions.ts';

export async function trashArticle(blog: Blog, person: Person, id: number): Promise<void> {
  authorize(person, 'articles.take_down');
  return change(blog, person, async (current) => {
    const article = await requireArticle(current.tx, id);
    if (article.status !== 'trashed') await moveToTrash(current, article);
  });
}

export async function restoreArticle(blog: Blog, person: Person, id: number): Promise<void> {
  authorize(person, 'trash.manage');
  return change(blog, person, async ({ tx, record }) => {
    const { status } = await requireArticle(tx, id);
    if (status === 'draft') return;
    if (status !== 'trashed') throw new Refusal('article.not_in_trash', {}, 'conflict');
    await updateArticleRow(tx, id, { trashed_at: null });
    await record('article.restore', { article_id: id });
  });
}

/** Takes the ids that the person was shown, so that nothing trashed since then is lost unseen. */
export async function emptyTrash(blog: Blog, person: Person, ids: number[]): Promise<void> {
  authorize(person, 'trash.manage');
  return change(blog, person, async ({ tx, record }) => {
    for (const id of ids) {
      const article = await findArticle(tx, id);
      if (article?.status !== 'trashed') continue;
      await deleteArticleRow(tx, id);
      await record('article.erase', { article_id: id, title: article.title });
    }
  });
}
