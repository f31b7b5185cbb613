import type { Store } from '../../../db/store.ts';
import type { Tables } from '../../../db/tables.ts';

type UsedKey = Tables['idempotency_keys'];

export function findUsedKey({ db }: Store, key: Pick<UsedKey, 'admin_id' | 'key_hash'>): Promise<UsedKey | undefined> {
  return db
    .selectFrom('idempotency_keys')
    .selectAll()
    .where((eb) => eb.and(key))
    .executeTakeFirst();
}

export async function insertUsedKey({ db }: Store, key: UsedKey): Promise<void> {
  await db.insertInto('idempotency_keys').values(key).execute();
}
