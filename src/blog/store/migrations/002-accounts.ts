import type { Store } from '../store.ts';

export async function upgradeAccounts(_store: Store): Promise<void> {}
