import type { Store } from '../store.ts';

export async function upgradeStorage(_store: Store): Promise<void> {}
