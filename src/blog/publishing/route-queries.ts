import { findAdmin } from '../../accounts/people/admin-queries.ts';
import type { Route } from '../../approvals/routes/route.ts';
import { isEnoughAlone, ONE_EDITOR } from '../../approvals/routes/route.ts';
import type { Person } from '../../audit/actor.ts';
import type { Change } from '../../audit/change.ts';
import { Refusal } from '../../base/refusal.ts';
import { findSetting } from '../../db/setting-queries.ts';
import type { Store } from '../../db/store.ts';

export async function findRoute(store: Store): Promise<Route> {
  const stored = await findSetting(store, 'route');
  return stored ? JSON.parse(stored) : ONE_EDITOR;
}

/** Whether the blog's route needs more than this person, as they are now. */
export async function needsOthers(store: Store, { adminId }: Person): Promise<boolean> {
  const admin = await findAdmin(store, 'id', adminId);
  return !admin || !isEnoughAlone(admin, await findRoute(store));
}

/** For a change that is about to make something public without a request. The route was read before, with no lock. */
export async function requireEnoughAlone({ tx, actor }: Change<Person>): Promise<void> {
  if (await needsOthers(tx, actor)) throw new Refusal('route.changed', {}, 'conflict');
}
