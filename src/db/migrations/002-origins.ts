import type { Store } from '../store.ts';

const UPLOAD_URL = /(https?:\/\/[^\s/?#]{1,300})\/images\/(img_[0-9a-f]{32})/g;

/** Schema 1 took an upload's path on any origin for that upload. Its revisions keep the images that they had. */
export async function rememberOrigins({ db }: Store): Promise<void> {
  const origins = new Set<string>();
  const withUploads = await db.selectFrom('revision_images').select(['article_id', 'revision']).distinct().execute();
  for (const { article_id, revision } of withUploads) {
    const { body } = await db
      .selectFrom('revisions')
      .select('body')
      .where((eb) => eb.and({ article_id, number: revision }))
      .executeTakeFirstOrThrow();
    const shown = await db
      .selectFrom('revision_images')
      .select('image_id')
      .where((eb) => eb.and({ article_id, revision }))
      .execute();
    for (const [, origin = '', id] of body.matchAll(UPLOAD_URL)) {
      if (shown.some(({ image_id }) => image_id === id)) origins.add(origin);
    }
  }
  if (!origins.size) return;
  await db
    .insertInto('settings')
    .values({ name: 'origins', value: JSON.stringify([...origins]) })
    .execute();
}
