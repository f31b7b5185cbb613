import type { Store } from '../store.ts';
import { runScript } from './dialects.ts';

/** So that finding a person's requests reads no more as the history grows. */
export function addRequestIndexes(store: Store): Promise<void> {
  return runScript(
    store,
    `create index approvals_asker_state on approvals (admin_id, state, position);
    create index approvals_co_asked on approvals (position) where co_asker_ids <> '[]';
    create index approvals_returned on approvals (admin_id, state, decided_at) where concluded_at is null`,
  );
}
