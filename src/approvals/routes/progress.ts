// How far a request has come along its route, and who may move it on.

import type { Admin } from '../../accounts/people/admin-queries.ts';
import { findAdmins } from '../../accounts/people/admin-queries.ts';
import type { Message } from '../../base/message.ts';
import { message } from '../../base/message.ts';
import { sha256 } from '../../base/secrets.ts';
import type { Store } from '../../db/store.ts';
import type { Approval } from '../queries.ts';
import type { Route, Step } from './route.ts';
import { canComplete, fills } from './route.ts';
import type { ClearedReason, Stamp } from './stamp-queries.ts';
import { findStamps } from './stamp-queries.ts';

export type { ClearedReason };

/** All that decides who may stamp. */
export interface Progress {
  route: Route;
  /** Those that count, in the order of the steps. */
  stamps: Stamp[];
  /** The ids of those whom `notRequester` keeps from stamping. */
  barredIds: string[];
  /** Those of them who asked. The others made a fix, and may still reject. */
  barredAskerIds: string[];
  /** Everyone, as they are now. */
  people: Admin[];
}

/** The parts of a request that bear on who may stamp it. */
export type Routed = Pick<Approval, 'route' | 'admin_id' | 'co_asker_ids' | 'fixer_ids'>;

export function askerIdsOf({ admin_id, co_asker_ids }: Routed): string[] {
  return [admin_id, ...co_asker_ids];
}

export function wasAmendedByAsker(approval: Approval): boolean {
  return approval.reason === 'fixed' && askerIdsOf(approval).includes(approval.decided_by ?? '');
}

export function progressOf(approval: Routed, stamps: Stamp[], people: Admin[]): Progress {
  const { route } = approval;
  const barredAskerIds = route.notRequester ? askerIdsOf(approval) : [];
  const barredIds = route.notRequester ? [...barredAskerIds, ...approval.fixer_ids] : [];
  return { route, stamps: stamps.filter(({ cleared_at }) => !cleared_at), barredIds, barredAskerIds, people };
}

export async function findProgress(store: Store, approval: Approval): Promise<Progress> {
  return progressOf(approval, await findStamps(store, approval.id), await findAdmins(store));
}

export function stepsLeft({ route, stamps }: Progress): Step[] {
  return route.steps.slice(stamps.length);
}

export function hasStamped({ stamps }: Progress, adminId: string): boolean {
  return stamps.some(({ admin_id }) => admin_id === adminId);
}

function peopleLeft(progress: Progress): Admin[] {
  return progress.people.filter(({ id }) => !progress.barredIds.includes(id) && !hasStamped(progress, id));
}

/** Differs whenever a stamp would now mean something else: another step, or a step of another route. */
export function positionOf({ route, stamps }: Progress): string {
  return sha256(JSON.stringify([route, stamps.map(({ position }) => position)]));
}

export function isStuck(progress: Progress): boolean {
  return !canComplete(stepsLeft(progress), peopleLeft(progress));
}

/** Why this person can't stamp the next step. Nothing if they can. */
export function obstacleToStamp(progress: Progress, adminId: string): Message | undefined {
  const admin = progress.people.find(({ id }) => id === adminId);
  const [next, ...later] = stepsLeft(progress);
  if (progress.barredAskerIds.includes(adminId)) return message('stamp.own_request', {});
  if (progress.barredIds.includes(adminId)) return message('stamp.own_fix', {});
  if (hasStamped(progress, adminId)) return message('stamp.already_given', {});
  if (!admin || !next || !fills(admin, next)) return message('stamp.not_your_step', {});
  // The only owner must not use up their one stamp on an editor's step.
  const others = peopleLeft(progress).filter((other) => other !== admin);
  const isNeededLater = !canComplete(later, others) && !isStuck(progress);
  return isNeededLater ? message('stamp.needed_later', {}) : undefined;
}

/** Anyone on the route may stop a request, also before their turn, after it, or after a fix of their own. */
export function obstacleToReject({ route, barredAskerIds, people }: Progress, adminId: string): Message | undefined {
  const admin = people.find(({ id }) => id === adminId);
  if (barredAskerIds.includes(adminId)) return message('stamp.own_request', {});
  const isOnRoute = admin && route.steps.some((step) => fills(admin, step));
  return isOnRoute ? undefined : message('stamp.not_on_route', {});
}

export function nextStampers(progress: Progress): Admin[] {
  return progress.people.filter(({ id }) => !obstacleToStamp(progress, id));
}
