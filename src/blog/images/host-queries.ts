import { findSetting } from '../../db/setting-queries.ts';
import type { Store } from '../../db/store.ts';

export async function findImageHosts({ db }: Store): Promise<string[]> {
  return (await db.selectFrom('image_hosts').select('host').orderBy('host').execute()).map(({ host }) => host);
}

export async function insertImageHost({ db }: Store, host: string): Promise<void> {
  await db
    .insertInto('image_hosts')
    .values({ host })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function deleteImageHost({ db }: Store, host: string): Promise<void> {
  await db.deleteFrom('image_hosts').where('host', '=', host).execute();
}

/** The addresses at which the blog has been served. An upload's URL counts only on those. */
export async function findOrigins(store: Store): Promise<string[]> {
  return JSON.parse((await findSetting(store, 'origins')) ?? '[]');
}
