// A stamp is for one input, on one route, by someone whom that route allows. When any of that changes, it is cleared.

import { isDeepStrictEqual } from 'node:util';
import { findAdmin } from '../../accounts/people/admin-queries.ts';
import type { Change } from '../../audit/change.ts';
import type { ClearedReason } from '../../db/tables/approvals.ts';
import type { RequestKinds } from '../kinds.ts';
import { notify } from '../notifications/queries.ts';
import type { Approval } from '../queries.ts';
import { findPending } from '../queries.ts';
import { saveRoute } from '../write-queries.ts';
import { fills } from './route.ts';
import { findStampsOfPending, markCleared } from './stamp-queries.ts';

/** Later stamps go too, since they were given in the knowledge of the earlier ones. */
async function clearStamps(
  current: Change,
  approval: Approval,
  fromStep: number,
  reason: ClearedReason,
): Promise<void> {
  const { tx, at, record } = current;
  const count = await markCleared(tx, approval.id, fromStep, { cleared_at: at, cleared_reason: reason });
  if (!count) return;
  await record('approval.clear_stamps', { approval_id: approval.id, title: approval.title, reason, count });
  await notify(current, approval, 'reopened');
}

/** For a feature whose subject changed under its pending requests, so that they now show something else. */
export async function clearStampsOfSubject(current: Change, which: { kind: string; subject: string }): Promise<void> {
  for (const approval of await findPending(current.tx, which, current.at))
    await clearStamps(current, approval, 0, 'subject_changed');
}

/** After someone was disabled or given another role. */
export async function clearDisallowedStamps(current: Change, adminId: string): Promise<void> {
  const { tx, at } = current;
  const admin = await findAdmin(tx, 'id', adminId);
  const stamps = await findStampsOfPending(tx);
  for (const approval of await findPending(tx, {}, at)) {
    const stamp = stamps.get(approval.id)?.find((given) => given.admin_id === adminId && !given.cleared_at);
    const step = stamp && approval.route.steps[stamp.step];
    if (admin && step && !fills(admin, step)) await clearStamps(current, approval, stamp.step, 'access_changed');
  }
}

/** Puts each pending request on the route that its kind gives now. */
export async function followChangedRoutes(current: Change, kinds: RequestKinds): Promise<void> {
  const { tx, at } = current;
  for (const approval of await findPending(tx, {}, at)) {
    const route = await kinds.get(approval.kind)?.routeOf(tx, approval);
    if (!route || isDeepStrictEqual(route, approval.route)) continue;
    await saveRoute(tx, approval.id, route);
    await clearStamps(current, approval, 0, 'route_changed');
  }
}
