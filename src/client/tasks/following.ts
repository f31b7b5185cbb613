// What happens to a call once it has become a task, in either era. Nothing here can send the call again.

import { type CallToolResult, type Progress, specTypeSchemas } from '@modelcontextprotocol/client';
import { oneLine, quote, shorten } from '../../base/text.ts';
import type { ServerConfig } from '../config/server.ts';
import { Failure, withUnknownOutcome } from '../failures/failure.ts';
import { RAISE_TIMEOUT, TELL_THE_AUTHOR } from '../failures/fixes.ts';
import { maskSecrets } from '../secrets.ts';
import type { Session } from '../session/session.ts';
import { ResponseTimeout } from '../session/watchdog.ts';
import { onAnyAbort } from '../timing.ts';
import { TaskClient } from './task-client.ts';

const DEFAULT_POLL_MS = 1000;
const SHORTEST_POLL_MS = 100;
/** How long someone who pressed Ctrl-C waits for the server to take the cancellation. */
const CANCEL_WITHIN_MS = 2000;

export interface Limits {
  signal: AbortSignal;
  timeout: number;
}

export interface TaskStatus {
  status: string;
  statusMessage?: string;
}

export type TaskEnding = { result: unknown } | { status: 'failed' | 'cancelled'; reason?: string };

/** What a task is given while it is waited for. */
export interface Follower {
  session: Session;
  client: TaskClient;
  limits: Limits;
  /** A status that differs from the last one counts as progress. */
  report(status: TaskStatus): void;
  /** If the timeout comes before the next status, this was its cause. */
  reportOutage(failure: Failure): void;
  /** The server's interval, kept short enough for a change to be seen before the timeout. */
  pollInterval(suggestedMs: number | undefined): number;
}

export interface StartedTask {
  id: string;
  wait(follower: Follower): Promise<TaskEnding>;
  cancel(client: TaskClient, limits: Limits): Promise<unknown>;
}

/** How a server answers a call. */
export type CallAnswer = { result: CallToolResult } | { task: StartedTask };

export interface FollowOptions {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** How long it may run, however much progress it shows. */
  longestMs: number;
}

function tooSlow(what: string): Failure {
  return new Failure('tool', what, RAISE_TIMEOUT);
}

/** Waits for the task's result. A task that is given up is cancelled, and its outcome is unknown. */
export async function followTask(
  session: Session,
  { secrets, timeoutMs }: ServerConfig,
  task: StartedTask,
  { signal, onProgress, longestMs }: FollowOptions,
): Promise<CallToolResult> {
  const safeToShow = (text: string): string => shorten(oneLine(maskSecrets(text, secrets)), 1000);
  const stop = new AbortController();
  const stopListening = onAnyAbort(signal ? [signal] : [], (reason) => stop.abort(reason));
  const timer = setTimeout(
    () => stop.abort(tooSlow(`The call's task was still running after ${Math.round(longestMs / 60_000)} minutes.`)),
    longestMs,
  );
  let last: TaskStatus | undefined;
  let changes = 0;
  let outage: Failure | undefined;
  let deadlineSignal: AbortSignal | undefined;

  let ending: TaskEnding;
  try {
    ending = await session.request('tool', stop.signal, (client, deadline) => {
      deadlineSignal = deadline.signal;
      return task.wait({
        session,
        client,
        limits: { signal: deadline.signal, timeout: longestMs },
        pollInterval: (ms = DEFAULT_POLL_MS) => Math.max(SHORTEST_POLL_MS, Math.min(ms, timeoutMs / 2)),
        reportOutage(failure) {
          outage = failure;
        },
        // Not by `lastUpdatedAt`, which a server may set anew in every answer.
        report({ status, statusMessage }) {
          outage = undefined;
          if (status === last?.status && statusMessage === last.statusMessage) return;
          last = { status, statusMessage };
          deadline.extend();
          onProgress?.({ progress: ++changes, message: statusMessage ?? status.replace('_', ' ') });
        },
      });
    });
  } catch (error) {
    const wasCancelled = await cancel(session, task);
    if (!(error instanceof Failure)) throw error;
    const isStalled = deadlineSignal?.reason instanceof ResponseTimeout;
    const unchanged = `The call's task showed no progress for ${timeoutMs / 1000} s. Only a change of its status counts, not an answer that it is still working.`;
    const cause = isStalled ? (outage ?? tooSlow(unchanged)) : error;
    const lines = [
      maskSecrets(cause.finding.message, secrets),
      last?.statusMessage && `Its last status was: ${safeToShow(last.statusMessage)}`,
      wasCancelled
        ? 'The server was asked to cancel the task, which may have done some or all of its work.'
        : `The task ${quote(safeToShow(task.id))} could not be cancelled. It may have run, or still be running.`,
    ];
    throw withUnknownOutcome(new Failure(cause.finding.layer, lines.filter(Boolean).join('\n'), cause.finding.fix));
  } finally {
    clearTimeout(timer);
    stopListening();
  }

  if ('result' in ending) return asToolResult(ending.result);
  const reason = ending.reason ? `: ${safeToShow(ending.reason)}` : '.';
  if (ending.status === 'failed')
    throw new Failure('tool', `The call's task failed${reason}`, "Read the server's log.");
  const fix = 'It may have done some of its work. Check that before you repeat the call.';
  throw withUnknownOutcome(new Failure('tool', `The call's task was cancelled at the server${reason}`, fix));
}

export function asToolResult(result: unknown): CallToolResult {
  const parsed = specTypeSchemas.CallToolResult['~standard'].validate(result);
  if (!parsed.issues) {
    const { resultType: _, ...withoutType } = parsed.value as CallToolResult & { resultType?: string };
    return withoutType;
  }
  const field = parsed.issues[0]?.path?.join('.') ?? '';
  const message = `The call has ended, but ${quote(field)} in its result does not have the shape that MCP specifies.`;
  throw withUnknownOutcome(new Failure('protocol', message, TELL_THE_AUTHOR));
}

/** Awaited, or a command would close the connection first. It starts no server and asks for no sign-in. */
async function cancel({ client }: Session, task: StartedTask): Promise<boolean> {
  if (!(client instanceof TaskClient)) return false;
  const limits = { signal: AbortSignal.timeout(CANCEL_WITHIN_MS), timeout: CANCEL_WITHIN_MS };
  return task.cancel(client, limits).then(
    () => true,
    () => false,
  );
}
