// For an app that declares the Tasks extension, a held call is a task under its request's id.

import { ProtocolErrorCode } from '@modelcontextprotocol/server';
import type { DetailedTask } from '@modelcontextprotocol/server/ext/tasks';
import { inEnglish } from '../../base/message.ts';
import { Refusal } from '../../base/refusal.ts';
import { DAY } from '../../base/time.ts';
import type { TaskSource } from '../../guard/tools/source.ts';
import { collect, requireOwnCall } from '../calls/collecting.ts';
import { type HeldCall, hasEnded, RESULT_DAYS, RETRY_FOR } from '../calls/held-call.ts';
import { cancelCall } from '../calls/holding.ts';
import { answerOf, reviewUrlOf } from './call-status.ts';
import type { ToolContext } from './context.ts';

const POLL_INTERVAL_MS = 2000;

function statusMessageOf(call: HeldCall, origin: string): string {
  if (call.outcome === 'running') return 'Approved, and running.';
  const url = reviewUrlOf(call, origin);
  return call.stage === 'unsent'
    ? `Approved, but the server could not be reached. A person can try it again at ${url}`
    : `Waiting for a person's approval at ${url}`;
}

async function taskOf(call: HeldCall, context: ToolContext): Promise<DetailedTask> {
  const { id, created_at, expires_at, decided_at, reason } = call.approval;
  const task = {
    taskId: id,
    createdAt: created_at,
    lastUpdatedAt: call.stage === 'held' ? (decided_at ?? created_at) : call.changed_at,
    ttlMs: Date.parse(expires_at) - Date.parse(created_at) + RETRY_FOR + RESULT_DAYS * DAY,
    pollIntervalMs: POLL_INTERVAL_MS,
  };
  if (!hasEnded(call)) return { ...task, status: 'working', statusMessage: statusMessageOf(call, context.origin) };
  const result = await collect(context.gateway, context.agent, call);
  if (reason === 'withdrawn') return { ...task, status: 'cancelled', statusMessage: 'The request was withdrawn.' };
  // `failed` is only for a JSON-RPC error. A rejection, or a result with `isError`, is the call's answer.
  if (call.problem?.key === 'call.server_error')
    return {
      ...task,
      status: 'failed',
      error: { code: ProtocolErrorCode.InternalError, message: inEnglish(call.problem) },
    };
  return { ...task, status: 'completed', result: await answerOf(call, context, result) };
}

function unlessMissing(error: unknown): undefined {
  if (error instanceof Refusal && error.kind === 'not_found') return undefined;
  throw error;
}

export const heldCallTasks: TaskSource<ToolContext> = {
  async get(taskId, { context }) {
    const call = await requireOwnCall(context.gateway, context.agent, taskId).catch(unlessMissing);
    return call && taskOf(call, context);
  },
  async cancel(taskId, { context: { gateway, agent } }) {
    return (await cancelCall(gateway, agent, taskId).then(() => true, unlessMissing)) ?? false;
  },
};
