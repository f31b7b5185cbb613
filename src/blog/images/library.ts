// Looking after what has built up: images, topics and the audit log.

import type { Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { type AuditEntry, type AuditFilter, findAuditEntries } from '../../audit/queries.ts';
import { isId, type Page, readPage } from '../../base/paging.ts';
import { checkField, Refusal } from '../../base/refusal.ts';
import { listArticles, requireArticle } from '../articles/articles.ts';
import { updateArticle } from '../articles/drafts.ts';
import { cleanTopics, topicSlug } from '../articles/topics.ts';
import type { Blog } from '../blog.ts';
import { isImageLive } from '../publishing/live-queries.ts';
import { deleteImageRow, findImageId, findImages, isImageShown, type ListedImage } from './queries.ts';

export type { AuditEntry, AuditFilter };

export function listAudit(blog: Blog, filter: AuditFilter, cursor?: string, size = 50): Promise<Page<AuditEntry>> {
  return readPage({
    name: 'audit',
    isKey: isId,
    keyOf: ({ id }) => id,
    cursor,
    size,
    find: (before, limit) => findAuditEntries(blog, filter, before, limit),
  });
}

export function listImages(blog: Blog, cursor?: string): Promise<Page<ListedImage & { isPublic: boolean }>> {
  return readPage({
    name: 'images',
    isKey: isId,
    keyOf: ({ position }) => position,
    cursor,
    size: 24,
    find: async (before, limit) =>
      Promise.all(
        (await findImages(blog, before, limit)).map(async (image) => ({
          ...image,
          isPublic: await isImageLive(blog, image.id),
        })),
      ),
  });
}

export function deleteImage(blog: Blog, person: Person, image_id: string): Promise<void> {
  return change(blog, person, async ({ tx, record }) => {
    if (await isImageShown(tx, { image_id }))
      throw new Refusal('A revision shows this image, so it is kept.', 'conflict');
    if (!(await findImageId(tx, { id: image_id }))) return;
    await deleteImageRow(tx, image_id);
    await record('image.delete', { image_id });
  });
}

/** Adds a revision to each article that has the topic. Readers see each one only once a person publishes it. */
export async function renameTopic(blog: Blog, person: Person, from: string, to: string): Promise<void> {
  const [name = ''] = await checkField('to', () => cleanTopics([to]));
  if (!topicSlug(from)) return;

  async function renameIn(id: number): Promise<void> {
    const { newest_revision, topics } = await requireArticle(blog, id);
    const renamed = topics.map((topic) => (topicSlug(topic) === topicSlug(from) ? name : topic));
    await updateArticle(blog, person, { id, base_revision: newest_revision, topics: renamed });
  }

  for (let cursor: string | null | undefined; cursor !== null; ) {
    const page = await listArticles(blog, { topic: from, cursor, limit: 100 });
    for (const { id } of page.items) {
      // Once more if someone saved that article just then, such as the other half of a double click.
      await renameIn(id).catch((error) => {
        if (error instanceof Refusal && error.kind === 'conflict') return renameIn(id);
        throw error;
      });
    }
    cursor = page.nextCursor;
  }
}
