// The tasks of the Tasks extension. The SDK's `waitFor` would give one up at the first poll that fails.

import { setTimeout } from 'node:timers/promises';
import {
  type CallToolRequestOptions,
  type CallToolRequestParams,
  type InputResponse,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/client';
import type { DetailedTask, TaskInputRequest } from '@modelcontextprotocol/client/ext/tasks';
import { oneLine, quote, shorten } from '../../base/text.ts';
import { Failure } from '../failures/failure.ts';
import type { CallAnswer, Follower, Limits, TaskEnding } from './following.ts';
import type { TaskClient } from './task-client.ts';

/** For a server that answers, but with an error. One that can't be reached is tried until the timeout. */
const MAX_ATTEMPTS = 3;

class ForgottenTask extends Failure {
  constructor() {
    super('tool', "The server no longer knows the call's task.", "Read the server's log: it may have restarted.");
  }
}

/** Sends the call. The server decides whether it answers with a task. */
export async function callAllowingTask(
  client: TaskClient,
  params: CallToolRequestParams,
  options: CallToolRequestOptions,
): Promise<CallAnswer> {
  const answer = await client.tasks.callTool(params, options);
  if (answer.kind === 'result') return { result: answer.result };
  const { taskId } = answer.task;
  return {
    task: {
      id: taskId,
      wait: (follower) => poll(taskId, answer.task.pollIntervalMs, follower),
      cancel: (current, limits) => current.tasks.cancel(taskId, limits),
    },
  };
}

async function poll(taskId: string, firstIntervalMs: number | undefined, follower: Follower): Promise<TaskEnding> {
  const { signal } = follower.limits;
  // A request stays listed until the server has taken its answer in.
  const answered = new Set<string>();
  let intervalMs = follower.pollInterval(firstIntervalMs);
  for (;;) {
    const task = await withRetries(follower, intervalMs, (client, limits) => getTask(client, taskId, limits));
    if (task.status === 'completed') return { result: task.result };
    if (task.status === 'failed') return { status: 'failed', reason: task.error.message };
    if (task.status === 'cancelled') return { status: 'cancelled', reason: task.statusMessage };

    follower.report(task);
    intervalMs = follower.pollInterval(task.pollIntervalMs);
    const nextPollAt = performance.now() + intervalMs;
    for (const [key, request] of Object.entries(task.status === 'input_required' ? task.inputRequests : {})) {
      if (answered.has(key)) continue;
      const response = await answer(follower, key, request);
      await withRetries(follower, intervalMs, (client, limits) =>
        client.tasks.update(taskId, { [key]: response }, limits),
      );
      answered.add(key);
    }
    await setTimeout(Math.max(0, nextPollAt - performance.now()), undefined, { signal });
  }
}

function getTask(client: TaskClient, taskId: string, limits: Limits): Promise<DetailedTask> {
  return client.tasks.get(taskId, limits).catch((error) => {
    if (error instanceof ProtocolError && error.code === ProtocolErrorCode.InvalidParams) throw new ForgottenTask();
    throw error;
  });
}

/** For requests that are safe to repeat. Each goes through the session, since a task can outlive a token or a process. */
async function withRetries<Result>(
  { session, limits, reportOutage }: Follower,
  intervalMs: number,
  send: (client: TaskClient, limits: Limits) => Promise<Result>,
): Promise<Result> {
  const refusals: Failure[] = [];
  for (;;) {
    try {
      return await session.request('tool', limits.signal, (client, { signal }) => send(client, { ...limits, signal }));
    } catch (error) {
      if (!(error instanceof Failure) || error.finding.layer === 'auth') throw error;
      if (error.finding.layer === 'connect') reportOutage(error);
      else refusals.push(error);
      // The first tells most, as when a crash made the server forget the task.
      if (error instanceof ForgottenTask || refusals.length === MAX_ATTEMPTS) throw refusals[0];
      await setTimeout(intervalMs, undefined, { signal: limits.signal });
    }
  }
}

/** A task can't be answered with an error, so a request that gets no answer ends it. */
async function answer({ client, limits }: Follower, key: string, request: TaskInputRequest): Promise<InputResponse> {
  const asked = `The call's task asked for ${quote(request.method)}`;
  const response = await client.answer(key, request, limits.signal)?.catch((error: Error) => {
    const message = `${asked}, and got no answer: ${shorten(oneLine(error.message), 300)}`;
    throw new Failure('tool', message, "The task can't go on without one.");
  });
  if (response) return response as InputResponse;
  throw new Failure('tool', `${asked}, which Ringi declines here.`, 'Use the server from an app that offers it.');
}
