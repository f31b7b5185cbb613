import { findPending } from '../../approvals/queries.ts';
import { supersedePending } from '../../approvals/write-queries.ts';
import type { Change } from '../../audit/change.ts';
import { findTimeOfLatest } from '../../audit/queries.ts';
import { message } from '../../base/message.ts';
import type { Gateway } from '../gateway.ts';
import { CALL_KIND, requireHeldCall } from './held-call.ts';
import { findCallsIn } from './queries.ts';
import { end } from './stages.ts';

/** A call that was open in a backup may have run since the backup was made, so it never runs from there. */
export async function endRestoredCalls(gateway: Gateway, current: Change): Promise<void> {
  const { tx, at } = current;
  const restoredAt = await findTimeOfLatest(tx, 'blog.restore');
  if (!restoredAt) return;
  for (const { id, created_at } of await findPending(tx, { kind: CALL_KIND }, at))
    if (created_at <= restoredAt) await supersedePending(tx, { id }, 'restored', at);
  for (const { approval_id } of await findCallsIn(tx, ['queued', 'sent', 'unsent'])) {
    const call = await requireHeldCall(gateway, tx, approval_id);
    if (call.approval.created_at <= restoredAt)
      await end(current, call, { outcome: 'unknown', problem: message('call.restored', {}) });
  }
}
