import { findAdmins } from '../accounts/people/admin-queries.ts';
import type { Actor, Schedule, Writer } from '../audit/actor.ts';
import { authorize } from '../audit/permissions.ts';
import type { Page } from '../base/paging.ts';
import { isId, readPage } from '../base/paging.ts';
import { now } from '../base/time.ts';
import { pollUntil } from '../base/waiting.ts';
import { inTransaction } from '../db/store.ts';
import type { Approvals } from './approvals.ts';
import type { Approval, ApprovalFilter } from './queries.ts';
import { findApprovals, requireApproval } from './queries.ts';
import type { Progress } from './routes/progress.ts';
import { progressOf } from './routes/progress.ts';
import type { Stamp } from './routes/stamp-queries.ts';
import { findStamps } from './routes/stamp-queries.ts';
import { expireOverdue, hasOverdue } from './write-queries.ts';

export type { Approval };

const POLL_MS = 250;

export async function getApproval(approvals: Approvals, actor: Actor, id: string): Promise<Approval> {
  authorize(actor, 'requests.read');
  return requireApproval(approvals, approvals.kinds, id);
}

/** Polls, so that it also sees a decision that another process stored. Any of the signals ends the wait early. */
export async function awaitDecision(
  approvals: Approvals,
  actor: Actor,
  id: string,
  seconds: number,
  stops: AbortSignal[],
): Promise<Approval> {
  authorize(actor, 'requests.read');
  const read = (): Promise<Approval> => requireApproval(approvals, approvals.kinds, id);
  return pollUntil(read, ({ state }) => state !== 'pending', { ms: seconds * 1000, everyMs: POLL_MS, stops });
}

export interface RequestProgress extends Progress {
  /** The stamps that no longer count. */
  cleared: Stamp[];
}

export async function getProgress(approvals: Approvals, actor: Actor, approval: Approval): Promise<RequestProgress> {
  authorize(actor, 'requests.read');
  const stamps = await findStamps(approvals, approval.id);
  const cleared = stamps.filter(({ cleared_at }) => cleared_at);
  return { ...progressOf(approval, stamps, await findAdmins(approvals)), cleared };
}

/** The latest first. A token lists only its person's requests, whichever of their apps asked. */
export async function listApprovals(
  approvals: Approvals,
  actor: Writer,
  { state, isOwn, cursor }: Pick<ApprovalFilter, 'state'> & { isOwn?: boolean; cursor?: string },
): Promise<Page<Approval>> {
  authorize(actor, isOwn ? 'requests.read' : 'requests.list');
  const askerId = isOwn ? actor.adminId : undefined;
  return readPage({
    name: 'approvals',
    isKey: isId,
    keyOf: ({ position }) => position,
    cursor,
    size: 50,
    find: (before, limit) => findApprovals(approvals, approvals.kinds, { state, askerId, before, limit }, now()),
  });
}

export async function expireRequests(approvals: Approvals, schedule: Schedule): Promise<void> {
  authorize(schedule, 'server.run');
  if (await hasOverdue(approvals, now())) await inTransaction(approvals, (tx) => expireOverdue(tx, now()));
}
