import type { CallToolResult } from '@modelcontextprotocol/client';
import type { Approval } from '../../approvals/queries.ts';
import { requireApproval } from '../../approvals/queries.ts';
import type { Message } from '../../base/message.ts';
import { message } from '../../base/message.ts';
import { shorten } from '../../base/text.ts';
import { after, DAY, now } from '../../base/time.ts';
import type { JsonObject } from '../../client/json.ts';
import type { Store } from '../../db/store.ts';
import type { Gateway } from '../gateway.ts';
import { type CallRow, findResult, type Outcome, requireCall } from './queries.ts';

export const CALL_KIND = 'call';
export const RESULT_DAYS = 7;
/** From its approval. After that, the people who approved may no longer want it. */
export const RETRY_FOR = DAY;

/** The frozen input of a request for a tool call. */
export interface CallInput {
  server: string;
  /** Of the server's entry. */
  destination: string;
  tool: string;
  /** The fingerprint of the tool's definition. */
  definition: string;
  arguments: JsonObject;
}

export interface HeldCall extends Omit<CallRow, 'problem'> {
  approval: Approval;
  input: CallInput;
  problem: Message | null;
}

export async function requireHeldCall(gateway: Gateway, store: Store, id: string): Promise<HeldCall> {
  const approval = await requireApproval(store, gateway.kinds, id);
  const { problem, ...row } = await requireCall(store, id);
  // Outside a transaction, the last stamp can come between the two readings.
  if (row.stage !== 'held' && approval.state !== 'approved') return requireHeldCall(gateway, store, id);
  return { ...row, approval, input: approval.input as CallInput, problem: JSON.parse(problem ?? 'null') };
}

/** Whether it waits for a decision, or for the server's answer. */
export function isUnderWay({ approval, stage }: HeldCall): boolean {
  return approval.state === 'pending' || stage === 'queued' || stage === 'sent';
}

/** Whether nothing more will come of it. */
export function hasEnded(call: HeldCall): boolean {
  return !isUnderWay(call) && call.stage !== 'unsent';
}

export function isRetryable({ stage, decided_at }: Pick<CallRow, 'stage' | 'decided_at'>): boolean {
  return stage === 'unsent' && after(decided_at ?? now(), RETRY_FOR) > now();
}

export function resultsKeptSince(): string {
  return after(now(), -RESULT_DAYS * DAY);
}

export async function resultOf(store: Store, { approval, stage }: HeldCall): Promise<CallToolResult | undefined> {
  const stored = stage === 'ended' ? await findResult(store, approval.id, resultsKeptSince()) : undefined;
  return stored && JSON.parse(stored);
}

/** Why its request was superseded, unless it was withdrawn. */
export function reasonOf({ reason }: Approval): Message {
  const own = ['server_changed', 'definition_changed', 'rule_changed', 'token_expired', 'restored'] as const;
  return message(`call.${own.find((known) => known === reason) ?? 'access_ended'}`, {});
}

const SUMMARY_LENGTH = { value: 60, whole: 160 };

/** The start of its arguments, which tells it from other calls of the same tool. */
export function summaryOf(input: CallInput): string {
  const parts = Object.entries(input.arguments).map(
    ([name, value]) => `${name}: ${shorten(JSON.stringify(value), SUMMARY_LENGTH.value)}`,
  );
  return shorten(parts.join(', '), SUMMARY_LENGTH.whole);
}

export type { Outcome };
