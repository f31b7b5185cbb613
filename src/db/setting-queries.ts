import { compiledOnce } from './compiled.ts';
import type { Store } from './store.ts';

type SettingName =
  | 'session_secret'
  | 'setup_code_hash'
  | 'site'
  | 'look'
  | 'style'
  | 'route'
  | 'renamed_topics'
  | 'origins'
  | 'public_version'
  | 'health_probe';

const findSettingRow = compiledOnce(({ db }, name: SettingName) =>
  db.selectFrom('settings').select('value').where('name', '=', name),
);

export async function findSetting(store: Store, name: SettingName): Promise<string | undefined> {
  return (await findSettingRow(store, name))?.value;
}

export async function saveSetting({ db }: Store, name: SettingName, value: string): Promise<void> {
  await db
    .insertInto('settings')
    .values({ name, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
}
