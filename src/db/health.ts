import { randomHex } from '../base/secrets.ts';
import { findSetting, saveSetting } from './setting-queries.ts';
import { inTransaction, type Store, unwritable } from './store.ts';

const PROBE_BYTES = 2 ** 20;

const probes = new WeakMap<Store, Promise<void>>();

/** Throws unless the database answers and, since a write last failed, has accepted a test write of a megabyte. */
export async function checkHealth(store: Store): Promise<void> {
  await findSetting(store, 'site');
  if (!unwritable.has(store.db)) return;
  const probe = probes.get(store) ?? writeProbe(store).finally(() => probes.delete(store));
  probes.set(store, probe);
  await probe;
}

async function writeProbe(store: Store): Promise<void> {
  for (const value of [randomHex(PROBE_BYTES / 2), ''])
    await inTransaction(store, (tx) => saveSetting(tx, 'health_probe', value));
  unwritable.delete(store.db);
}
