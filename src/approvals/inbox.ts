import { findAdmins } from '../accounts/people/admin-queries.ts';
import type { Person } from '../audit/actor.ts';
import { authorize } from '../audit/permissions.ts';
import type { Instant } from '../base/time.ts';
import { after, DAY, now } from '../base/time.ts';
import type { Approvals } from './approvals.ts';
import type { Approval } from './queries.ts';
import { findPending } from './queries.ts';
import { findReturned } from './rounds/queries.ts';
import type { Progress } from './routes/progress.ts';
import { obstacleToStamp, progressOf } from './routes/progress.ts';
import { isTeam } from './routes/route.ts';
import { findStampsOfPending } from './routes/stamp-queries.ts';

/** After this, a rejected request is taken to have been given up. */
const RETURNED_FOR = 14 * DAY;

export interface PendingRequest {
  approval: Approval;
  progress: Progress;
  /** Whether the person who looks can stamp it now. */
  isWaitingForMe: boolean;
  due: Instant | undefined;
}

export interface Inbox {
  /** Those that have a due time first, the soonest at the top. Then the oldest. */
  pending: PendingRequest[];
  /** The person's own requests that were rejected lately, and that now wait for their next round. */
  returned: Approval[];
  isTeam: boolean;
}

async function findDueTimes(approvals: Approvals, pending: Approval[]): Promise<Map<Approval, Instant | undefined>> {
  const dueTimes = new Map<Approval, Instant | undefined>();
  for (const kind of approvals.kinds.values()) {
    const requests = pending.filter((approval) => approval.kind === kind.name);
    const times = requests.length ? await kind.dueTimes?.(approvals, requests) : [];
    for (const [index, approval] of requests.entries()) dueTimes.set(approval, times?.[index]);
  }
  return dueTimes;
}

function byDueTime({ due: one }: PendingRequest, { due: other }: PendingRequest): number {
  if (one && other) return Date.parse(one) - Date.parse(other);
  return Number(!one) - Number(!other);
}

export async function getInbox(approvals: Approvals, person: Person): Promise<Inbox> {
  authorize(person, 'requests.list');
  const requests = (await findPending(approvals, {}, now())).filter(({ kind }) => approvals.kinds.has(kind));
  const people = await findAdmins(approvals);
  const stamps = await findStampsOfPending(approvals);
  const dueTimes = await findDueTimes(approvals, requests);
  const pending = requests.map((approval): PendingRequest => {
    const progress = progressOf(approval, stamps.get(approval.id) ?? [], people);
    const isWaitingForMe = !obstacleToStamp(progress, person.adminId);
    return { approval, progress, isWaitingForMe, due: dueTimes.get(approval) };
  });
  const returned = await findReturned(approvals, approvals.kinds, person.adminId, after(now(), -RETURNED_FOR));
  return { pending: pending.sort(byDueTime), returned, isTeam: isTeam(people) };
}

/** The ids of the requests that wait for the person, in the inbox's order. */
export function queueOf({ pending }: Inbox): string[] {
  return pending.flatMap(({ approval, isWaitingForMe }) => (isWaitingForMe ? approval.id : []));
}
