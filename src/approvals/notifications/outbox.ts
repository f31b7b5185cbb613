import type { Schedule } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { after, DAY, MINUTE, now } from '../../base/time.ts';
import type { RequestEvent } from '../../db/tables/approvals.ts';
import type { Approvals } from '../approvals.ts';
import type { Approval } from '../queries.ts';
import { requireApproval } from '../queries.ts';
import type { Progress } from '../routes/progress.ts';
import { findProgress } from '../routes/progress.ts';
import type { Notification } from './queries.ts';
import { deleteNotification, findDueNotification, postponeNotification } from './queries.ts';

/** These ask someone to act, which only a pending request needs. */
const CALLS_TO_ACT: RequestEvent[] = ['asked', 'fixed', 'stamped', 'reopened'];

export interface Announcement {
  notification: Notification;
  approval: Approval;
  /** As it was at the event. */
  progress: Progress;
}

function isOutdated({ event, created_at }: Notification, approval: Approval): boolean {
  const age = Date.now() - Date.parse(created_at);
  return CALLS_TO_ACT.includes(event) ? approval.state !== 'pending' && age >= MINUTE : age >= DAY;
}

/** Sends the oldest notification that is due. If sending throws, it is due again later, until it is outdated. */
export async function announceNext(
  approvals: Approvals,
  schedule: Schedule,
  send: (announcement: Announcement) => Promise<void>,
): Promise<void> {
  authorize(schedule, 'server.run');
  for (;;) {
    const notification = await findDueNotification(approvals, approvals.kinds, now());
    if (!notification) return;
    const approval = await requireApproval(approvals, approvals.kinds, notification.approval_id);
    if (isOutdated(notification, approval)) {
      await deleteNotification(approvals, notification.id);
      continue;
    }
    // Each wait is as long as all those before it.
    const retry = after(now(), Math.max(MINUTE, Date.now() - Date.parse(notification.created_at)));
    if (!(await postponeNotification(approvals, notification, retry))) return;
    const progress = await findProgress(approvals, approval);
    await send({
      notification,
      approval,
      progress: { ...progress, stamps: progress.stamps.slice(0, notification.step) },
    });
    return deleteNotification(approvals, notification.id);
  }
}
