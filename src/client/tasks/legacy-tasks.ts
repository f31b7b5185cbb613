// The tasks of revision 2025-11-25, which the SDK's client no longer follows.

import { setTimeout } from 'node:timers/promises';
import {
  type CallToolRequestParams,
  type Client,
  ProtocolError,
  type RequestOptions,
} from '@modelcontextprotocol/client';
import { z } from 'zod';
import { asToolResult, type CallAnswer, type Follower, type Limits, type TaskEnding } from './following.ts';

const TASK = z.looseObject({
  taskId: z.string(),
  status: z.string(),
  statusMessage: z.string().optional(),
  pollInterval: z.number().optional(),
});
type Task = z.output<typeof TASK>;

/** A server that refuses the arguments may answer with an error result in place of a task. */
const ANSWER = z.looseObject({ task: TASK.optional() });

export async function startLegacyTask(
  client: Client,
  params: CallToolRequestParams,
  options: RequestOptions,
): Promise<CallAnswer> {
  const answer = await client.request({ method: 'tools/call', params: { ...params, task: {} } }, ANSWER, options);
  const { task } = answer;
  if (!task) return { result: asToolResult(answer) };
  return {
    task: {
      id: task.taskId,
      wait: (follower) => wait(task, follower),
      cancel: (current, limits) =>
        current.request({ method: 'tasks/cancel', params: { taskId: task.taskId } }, z.unknown(), limits),
    },
  };
}

function getTask(client: Client, { taskId }: Task, limits: Limits): Promise<Task | undefined> {
  return client.request({ method: 'tasks/get', params: { taskId } }, TASK, limits).catch(() => undefined);
}

/** The server answers `tasks/result` when the task ends, and sends the task's questions meanwhile. */
async function wait(task: Task, follower: Follower): Promise<TaskEnding> {
  const { client, limits } = follower;
  const ended = new AbortController();
  reportStatus(task, follower, ended.signal).catch(() => {});
  try {
    const request = { method: 'tasks/result', params: { taskId: task.taskId } };
    return { result: await client.request(request, z.unknown(), limits) };
  } catch (error) {
    // The error is the call's own only if the task has ended with it. The server may also have lost the task.
    const now = error instanceof ProtocolError ? await getTask(client, task, limits) : undefined;
    if (now?.status !== 'failed' && now?.status !== 'cancelled') throw error;
    return { status: now.status, reason: now.statusMessage ?? (error as Error).message };
  } finally {
    ended.abort();
  }
}

async function reportStatus(started: Task, follower: Follower, ended: AbortSignal): Promise<void> {
  let task = started;
  while (!ended.aborted) {
    follower.report(task);
    await setTimeout(follower.pollInterval(task.pollInterval), undefined, { signal: ended });
    task = (await getTask(follower.client, task, follower.limits)) ?? task;
  }
}
