// Every move of an approved call from one stage to the next.
import type { CallToolResult } from '@modelcontextprotocol/client';
import { notify } from '../../approvals/notifications/queries.ts';
import { saveOutcome } from '../../approvals/write-queries.ts';
import type { Change } from '../../audit/change.ts';
import type { Message } from '../../base/message.ts';
import type { Gateway } from '../gateway.ts';
import type { HeldCall } from './held-call.ts';
import { insertResult, type Outcome, updateCall } from './queries.ts';

export interface Ending {
  outcome: Exclude<Outcome, 'running'>;
  problem?: Message;
  result?: CallToolResult;
  /** Nothing was sent, and a person may try again. */
  canRetry?: boolean;
}

const UNCLAIMED = { runner: null, lease_until: null };

export function detailOf({ approval, input: { server, tool } }: HeldCall): Record<string, string> {
  return { server, tool, approval_id: approval.id };
}

export async function queue(gateway: Gateway, { tx, at }: Change, id: string): Promise<void> {
  await updateCall(tx, id, { stage: 'queued', changed_at: at, problem: null, ...UNCLAIMED });
  await saveOutcome(tx, { id }, 'running', at);
  tx.afterEnd(() => gateway.wakeRunner());
}

export async function markSent({ tx, at, record }: Change, call: HeldCall): Promise<void> {
  await updateCall(tx, call.approval.id, { stage: 'sent', changed_at: at });
  await record('call.run', detailOf(call));
}

export async function end(
  current: Change,
  call: HeldCall,
  { outcome, problem, result, canRetry }: Ending,
): Promise<void> {
  const { tx, at, record } = current;
  const { id } = call.approval;
  await updateCall(tx, id, {
    stage: canRetry && call.stage === 'queued' ? 'unsent' : 'ended',
    changed_at: at,
    problem: problem ? JSON.stringify(problem) : null,
    collected_at: null,
    lease_until: null,
  });
  if (result) await insertResult(tx, { approval_id: id, created_at: at, result: JSON.stringify(result) });
  await saveOutcome(tx, { id }, outcome, at);
  await record('call.end', { ...detailOf(call), outcome });
  const isNewFailure = outcome !== 'succeeded' && call.outcome !== outcome;
  if (isNewFailure) await notify(current, call.approval, outcome);
}
