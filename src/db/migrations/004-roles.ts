import type { Store } from '../store.ts';
import { runScript } from './dialects.ts';

/** Every admin so far could do everything. One who is invited and has not joined yet was invited to that too. */
export function addRoles(store: Store): Promise<void> {
  return runScript(
    store,
    `alter table "user" add column role text not null default 'writer';
    alter table invitations add column role text not null default 'writer';
    update "user" set role = 'owner';
    update invitations set role = 'owner'`,
  );
}
