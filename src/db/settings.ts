import { lookup } from '../blog/store/lookup.ts';
import type { Store } from './store.ts';

type SettingName = 'session_secret' | 'setup_code_hash' | 'site' | 'origins' | 'public_version' | 'health_probe';

const settingByName = lookup(({ db }, name: SettingName) =>
  db.selectFrom('settings').select('value').where('name', '=', name),
);

export async function findSetting(store: Store, name: SettingName): Promise<string | undefined> {
  return (await settingByName(store, name))?.value;
}

export async function saveSetting({ db }: Store, name: SettingName, value: string): Promise<void> {
  await db
    .insertInto('settings')
    .values({ name, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
}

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
