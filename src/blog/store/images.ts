import type { Insertable, Selectable } from 'kysely';
import type { Store } from './store.ts';
import type { Tables } from './tables.ts';

export type ImageFile = Omit<Tables['image_files'], 'image_id'>;
export type Image = Selectable<Tables['images']>;

export async function insertImage({ db }: Store, image: Insertable<Tables['images']>): Promise<void> {
  await db.insertInto('images').values(image).execute();
}

/** Stores the bytes, which also ends the image's upload URL. */
export async function fillImage({ db }: Store, imageId: string, file: ImageFile): Promise<void> {
  await db
    .insertInto('image_files')
    .values({ image_id: imageId, ...file })
    .execute();
  await db
    .updateTable('images')
    .set({ upload_hash: null, upload_expires_at: null })
    .where('id', '=', imageId)
    .execute();
}

export function findImageByUpload({ db }: Store, uploadHash: string): Promise<Image | undefined> {
  return db.selectFrom('images').selectAll().where('upload_hash', '=', uploadHash).executeTakeFirst();
}

export function findImageFile({ db }: Store, imageId: string): Promise<ImageFile | undefined> {
  return db
    .selectFrom('image_files')
    .select(['media_type', 'width', 'height', 'data'])
    .where('image_id', '=', imageId)
    .executeTakeFirst();
}

/** The images that a revision shows and that have no bytes: unfilled uploads, and ids that were never given out. */
export async function findAbsentImageIds({ db }: Store, articleId: number, revision: number): Promise<string[]> {
  const rows = await db
    .selectFrom('revision_images as shown')
    .leftJoin('image_files as file', 'file.image_id', 'shown.image_id')
    .select('shown.image_id')
    .where('shown.article_id', '=', articleId)
    .where('shown.revision', '=', revision)
    .where('file.image_id', 'is', null)
    .orderBy('shown.image_id')
    .execute();
  return rows.map(({ image_id }) => image_id);
}

export async function findImageSizes(
  { db }: Store,
  ids: string[],
): Promise<Map<string, { width: number; height: number }>> {
  const rows = ids.length
    ? await db.selectFrom('image_files').select(['image_id', 'width', 'height']).where('image_id', 'in', ids).execute()
    : [];
  return new Map(rows.map(({ image_id, ...size }) => [image_id, size]));
}
