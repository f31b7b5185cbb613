import { findAdmins } from '../accounts/people/admin-queries.ts';
import type { Person } from '../audit/actor.ts';
import { authorize } from '../audit/permissions.ts';
import type { Instant } from '../base/time.ts';
import { after, DAY, now } from '../base/time.ts';
import type { Approvals } from './approvals.ts';
import { findPendingOutlines, type PendingOutline } from './inbox-queries.ts';
import type { Approval } from './queries.ts';
import { findApprovalsById } from './queries.ts';
import { findReturned } from './rounds/queries.ts';
import type { Progress } from './routes/progress.ts';
import { askerIdsOf, obstacleToStamp, progressOf } from './routes/progress.ts';
import { isTeam } from './routes/route.ts';
import { findStampsOfPending } from './routes/stamp-queries.ts';

/** After this, a rejected request is taken to have been given up. */
const RETURNED_FOR = 14 * DAY;

export interface InboxEntry {
  id: string;
  progress: Progress;
  /** Whether the person who looks can stamp it now. */
  isWaitingForMe: boolean;
  isAskedByMe: boolean;
  due: Instant | undefined;
}

export interface PendingRequest extends InboxEntry {
  approval: Approval;
}

export interface Inbox {
  /** Those that have a due time first, the soonest at the top. Then the oldest. */
  pending: InboxEntry[];
  /** The person's own requests that were rejected lately, and that now wait for their next round. */
  returned: Approval[];
  isTeam: boolean;
}

/** By the request's id. */
async function findDueTimes(
  approvals: Approvals,
  pending: PendingOutline[],
): Promise<Map<string, Instant | undefined>> {
  const dueTimes = new Map<string, Instant | undefined>();
  for (const kind of approvals.kinds.values()) {
    const requests = pending.filter((request) => request.kind === kind.name);
    const times = requests.length ? await kind.dueTimes?.(approvals, requests) : [];
    for (const [index, { id }] of requests.entries()) dueTimes.set(id, times?.[index]);
  }
  return dueTimes;
}

function byDueTime({ due: one }: InboxEntry, { due: other }: InboxEntry): number {
  if (one && other) return Date.parse(one) - Date.parse(other);
  return Number(!one) - Number(!other);
}

export async function getInbox(approvals: Approvals, person: Person): Promise<Inbox> {
  authorize(person, 'requests.list');
  const requests = await findPendingOutlines(approvals, approvals.kinds, now());
  const people = await findAdmins(approvals);
  const stamps = await findStampsOfPending(approvals);
  const dueTimes = await findDueTimes(approvals, requests);
  const pending = requests.map((request): InboxEntry => {
    const { id } = request;
    const progress = progressOf(request, stamps.get(id) ?? [], people);
    const isWaitingForMe = !obstacleToStamp(progress, person.adminId);
    const isAskedByMe = askerIdsOf(request).includes(person.adminId);
    return { id, progress, isWaitingForMe, isAskedByMe, due: dueTimes.get(id) };
  });
  const returned = await findReturned(approvals, approvals.kinds, person.adminId, after(now(), -RETURNED_FOR));
  return { pending: pending.sort(byDueTime), returned, isTeam: isTeam(people) };
}

/** Reads the whole requests of the entries that one page shows. */
export async function getPendingRequests(
  approvals: Approvals,
  person: Person,
  entries: InboxEntry[],
): Promise<PendingRequest[]> {
  authorize(person, 'requests.list');
  const found = await findApprovalsById(
    approvals,
    entries.map(({ id }) => id),
  );
  return entries.flatMap((entry) =>
    found.filter(({ id }) => id === entry.id).map((approval) => ({ ...entry, approval })),
  );
}

/** The ids of the requests that wait for the person, in the inbox's order. */
export function queueOf({ pending }: Inbox): string[] {
  return pending.flatMap(({ id, isWaitingForMe }) => (isWaitingForMe ? id : []));
}
