import type { Store } from '../store.ts';

export async function upgradeApprovals(_store: Store): Promise<void> {}
