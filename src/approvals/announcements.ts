import type { Schedule } from '../audit/actor.ts';
import { authorize } from '../audit/permissions.ts';
import { after, MINUTE, now } from '../base/time.ts';
import type { Approvals } from './approvals.ts';
import { type Approval, findToAnnounce } from './queries.ts';
import { moveAnnouncement } from './write-queries.ts';

/** Sends the oldest request that is due. If sending throws, it is due again later, for as long as it is pending. */
export async function announceNext(
  approvals: Approvals,
  schedule: Schedule,
  send: (approval: Approval) => Promise<void>,
): Promise<void> {
  authorize(schedule, 'server.run');
  let approval = await findToAnnounce(approvals, approvals.kinds, now());
  for (; approval && approval.state !== 'pending'; approval = await findToAnnounce(approvals, approvals.kinds, now()))
    await moveAnnouncement(approvals, approval, null);
  if (!approval) return;
  // Each wait is as long as all those before it.
  const retry = after(now(), Math.max(MINUTE, Date.now() - Date.parse(approval.created_at)));
  if (!(await moveAnnouncement(approvals, approval, retry))) return;
  await send(approval);
  await moveAnnouncement(approvals, { id: approval.id, announce_at: retry }, null);
}
