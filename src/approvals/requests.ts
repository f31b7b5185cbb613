import { setTimeout } from 'node:timers/promises';
import type { Actor, Schedule } from '../audit/actor.ts';
import { authorize } from '../audit/permissions.ts';
import type { Page } from '../base/paging.ts';
import { isId, readPage } from '../base/paging.ts';
import type { Instant } from '../base/time.ts';
import { now } from '../base/time.ts';
import { inTransaction } from '../db/store.ts';
import type { Approvals } from './approvals.ts';
import { kindNamed } from './kinds.ts';
import type { Approval } from './queries.ts';
import { findApprovals, findQueue, requireApproval } from './queries.ts';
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
  const deadline = performance.now() + seconds * 1000;
  for (;;) {
    const approval = await requireApproval(approvals, approvals.kinds, id);
    const left = deadline - performance.now();
    if (approval.state !== 'pending' || left <= 0 || stops.some(({ aborted }) => aborted)) return approval;
    await setTimeout(Math.min(left, POLL_MS));
  }
}

export async function getDueTime(approvals: Approvals, actor: Actor, approval: Approval): Promise<Instant | undefined> {
  authorize(actor, 'requests.read');
  return kindNamed(approvals.kinds, approval.kind).dueAt?.(approvals, approval);
}

export async function listApprovals(
  approvals: Approvals,
  actor: Actor,
  pending: boolean,
  cursor?: string,
): Promise<Page<Approval>> {
  authorize(actor, 'requests.list');
  return readPage({
    name: 'approvals',
    isKey: isId,
    keyOf: ({ position }) => position,
    cursor,
    size: 50,
    find: (before, limit) => findApprovals(approvals, approvals.kinds, { pending, before, limit }, now()),
  });
}

/** The ids of the pending requests, oldest first. */
export async function listQueue(approvals: Approvals, actor: Actor): Promise<string[]> {
  authorize(actor, 'requests.list');
  return findQueue(approvals, approvals.kinds, now());
}

export async function expireRequests(approvals: Approvals, schedule: Schedule): Promise<void> {
  authorize(schedule, 'server.run');
  if (await hasOverdue(approvals, now())) await inTransaction(approvals, (tx) => expireOverdue(tx, now()));
}
