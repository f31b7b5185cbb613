// Looking after what has built up: images, topics and the audit log.
import { checkField, Refusal } from '../../../base/refusal.ts';
import { type AuditEntry, type AuditFilter, findAuditEntries } from '../../store/audit.ts';
import { deleteImageRow, findImageId, findImages, isImageShown, type ListedImage } from '../../store/images.ts';
import { isImageLive } from '../../store/live.ts';
import type { Person } from '../actor.ts';
import { listArticles, requireArticle } from '../articles.ts';
import type { Blog } from '../blog.ts';
import { change } from '../change.ts';
import { updateArticle } from '../drafts.ts';
import { isId, type Page, readPage } from '../paging.ts';
import { cleanTopics, topicSlug } from '../topics.ts';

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
