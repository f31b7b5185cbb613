import { type Insertable, type Selectable, sql } from 'kysely';
import type { Store } from '../../db/store.ts';
import type { Tables } from '../../db/tables.ts';
import type { ImageSize } from '../markdown/image-sizes.ts';
import { liveRevisions } from '../publishing/live/live-queries.ts';
import { insertChunks, readChunks } from './chunk-queries.ts';
import { isHeldPublic } from './public-queries.ts';

type FileFields = Omit<Tables['image_files'], 'image_id'>;

export interface ImageFile extends Omit<FileFields, 'byte_count'> {
  data: Uint8Array;
}

export interface ImageBytes extends Pick<FileFields, 'media_type' | 'byte_count'> {
  /** Reads each chunk only when it is asked for. Throws if the image is deleted meanwhile. */
  chunks(): AsyncGenerator<Uint8Array, void>;
}

export type StoredImageFile = Tables['image_files'] & ImageBytes;

export type Image = Selectable<Tables['images']>;

export async function insertImage({ db }: Store, image: Insertable<Tables['images']>): Promise<void> {
  await db.insertInto('images').values(image).execute();
}

/** Stores the bytes, which also ends the image's upload URL. */
export async function fillImage(store: Store, imageId: string, { data, ...fields }: ImageFile): Promise<void> {
  const { db } = store;
  await db
    .insertInto('image_files')
    .values({ image_id: imageId, ...fields, byte_count: data.length })
    .execute();
  await insertChunks(store, imageId, data);
  await db
    .updateTable('images')
    .set({ upload_hash: null, upload_expires_at: null })
    .where('id', '=', imageId)
    .execute();
}

export function findImageByUpload({ db }: Store, uploadHash: string): Promise<Image | undefined> {
  return db.selectFrom('images').selectAll().where('upload_hash', '=', uploadHash).executeTakeFirst();
}

export async function findImageFile(store: Store, imageId: string): Promise<StoredImageFile | undefined> {
  const file = await store.db.selectFrom('image_files').selectAll().where('image_id', '=', imageId).executeTakeFirst();
  return file && { ...file, chunks: () => readChunks(store, { image_id: imageId }, file.byte_count) };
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

export async function findImageSizes({ db }: Store, ids: string[]): Promise<Map<string, ImageSize>> {
  const rows = ids.length
    ? await db.selectFrom('image_files').select(['image_id', 'width', 'height']).where('image_id', 'in', ids).execute()
    : [];
  return new Map(rows.map(({ image_id, ...size }) => [image_id, size]));
}

export interface ListedImage {
  position: number;
  id: string;
  alt: string;
  width: number;
  height: number;
  is_link_picture: 0 | 1;
  /** The latest article with a revision that shows it. */
  article_id: number | null;
}

export function findImages(
  { db }: Store,
  { before, limit, hasLinkPictures }: { before?: number; limit: number; hasLinkPictures: boolean },
): Promise<ListedImage[]> {
  return db
    .selectFrom('images as i')
    .innerJoin('image_files as f', 'f.image_id', 'i.id')
    .select(['i.position', 'i.id', 'i.alt', 'i.is_link_picture', 'f.width', 'f.height'])
    .select((eb) =>
      eb
        .selectFrom('revision_images as r')
        .select(({ fn }) => fn.max('r.article_id').as('id'))
        .whereRef('r.image_id', '=', 'i.id')
        .as('article_id'),
    )
    .$if(!hasLinkPictures, (query) =>
      query.where(
        sql<boolean>`(i.is_link_picture = 0 or not exists (select 1 from revision_images where image_id = i.id))`,
      ),
    )
    .$if(before !== undefined, (query) => query.where('i.position', '<', before ?? 0))
    .orderBy('i.position', 'desc')
    .limit(limit)
    .execute();
}

export async function isImageShown(
  { db }: Store,
  which: { image_id: string; article_id?: number; revision?: number },
): Promise<boolean> {
  return !!(await db
    .selectFrom('revision_images')
    .select('revision')
    .where((eb) => eb.and(which))
    .limit(1)
    .executeTakeFirst());
}

/** Also while it is private, as it is until its person has a live article. */
export async function isProfilePicture({ db }: Store, id: string): Promise<boolean> {
  return !!(await db
    .selectFrom('profiles')
    .select('admin_id')
    .where('picture_id', '=', id)
    .limit(1)
    .executeTakeFirst());
}

export async function unmarkLinkPicture({ db }: Store, id: string): Promise<void> {
  await db.updateTable('images').set({ is_link_picture: 0 }).where('id', '=', id).execute();
}

export async function isMarkedLinkPicture({ db }: Store, id: string): Promise<boolean> {
  const row = await db.selectFrom('images').select('is_link_picture').where('id', '=', id).executeTakeFirst();
  return !!row?.is_link_picture;
}

export async function deleteImageRow({ db }: Store, id: string): Promise<void> {
  await db.deleteFrom('images').where('id', '=', id).execute();
}

export async function findImageId(
  { db }: Store,
  which: { id: string } | { source_hash: string },
): Promise<string | undefined> {
  return (
    await db
      .selectFrom('images')
      .select('id')
      .where((eb) => eb.and(which))
      .executeTakeFirst()
  )?.id;
}

export async function findShownImageIds(
  { db }: Store,
  which: { article_id: number; revision: number },
): Promise<string[]> {
  const rows = await db
    .selectFrom('revision_images')
    .select('image_id')
    .where((eb) => eb.and(which))
    .orderBy('image_id')
    .execute();
  return rows.map(({ image_id }) => image_id);
}

export async function isImageLive(store: Store, imageId: string): Promise<boolean> {
  const shown = await liveRevisions(store)
    .innerJoin('revision_images as i', (join) =>
      join.onRef('i.article_id', '=', 'a.id').onRef('i.revision', '=', 'r.number'),
    )
    .select('a.id')
    .where('i.image_id', '=', imageId)
    .limit(1)
    .executeTakeFirst();
  return shown !== undefined || isHeldPublic(store, imageId);
}
