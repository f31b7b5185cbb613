// The requests for one kind and subject are the rounds of one review, until that concludes.

import type { Actor, Person } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import type { Instant } from '../../base/time.ts';
import { now } from '../../base/time.ts';
import type { Approvals } from '../approvals.ts';
import type { Approval } from '../queries.ts';
import { requireApproval } from '../queries.ts';
import type { Stamp } from '../routes/stamp-queries.ts';
import { findStampsOfEach } from '../routes/stamp-queries.ts';
import { countEarlierRounds, findEarlierRounds, findLatestRound, findLatestView, saveView } from './queries.ts';

const ROUNDS_SHOWN = 20;

export interface Rounds {
  /** Of the request itself, from 1. */
  number: number;
  /** Those just before it, the latest first. */
  earlier: { approval: Approval; stamps: Stamp[] }[];
}

export async function getRounds(approvals: Approvals, actor: Actor, approval: Approval): Promise<Rounds> {
  authorize(actor, 'requests.read');
  const count = await countEarlierRounds(approvals, approval);
  const rounds = count ? await findEarlierRounds(approvals, approval, ROUNDS_SHOWN) : [];
  const stamps = await findStampsOfEach(
    approvals,
    rounds.map(({ id }) => id),
  );
  return {
    number: count + 1,
    earlier: rounds.map((round) => ({ approval: round, stamps: stamps.get(round.id) ?? [] })),
  };
}

/** The latest round of the review, unless that is this request. */
export async function getLaterRound(
  approvals: Approvals,
  actor: Actor,
  approval: Approval,
): Promise<Approval | undefined> {
  authorize(actor, 'requests.read');
  const latest = await findLatestRound(approvals, approval);
  return latest.id === approval.id ? undefined : latest;
}

/** Notes that the person has been shown a pending request. Reading waits for no writer, so this does not either. */
export function noteView(approvals: Approvals, person: Person, approval: Approval, seen: string): void {
  authorize(person, 'requests.list');
  // If it is lost, the next round shows this person more than it had to.
  saveView(approvals, { approval_id: approval.id, admin_id: person.adminId, seen, viewed_at: now() }).catch(() => {});
}

/** The earlier round that the person looked at last, if the subject is still as it was shown then. */
export async function getLastViewed(
  approvals: Approvals,
  person: Person,
  approval: Approval,
  seen: string,
): Promise<{ approval: Approval; at: Instant } | undefined> {
  authorize(person, 'requests.list');
  const view = await findLatestView(approvals, approval, person.adminId);
  if (view?.seen !== seen) return undefined;
  return { approval: await requireApproval(approvals, approvals.kinds, view.approval_id), at: view.viewed_at };
}
