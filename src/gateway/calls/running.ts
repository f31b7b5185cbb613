// One attempt to run an approved call.
import { setTimeout } from 'node:timers/promises';
import type { CallToolResult } from '@modelcontextprotocol/client';
import { SCHEDULE } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { reportUnexpected } from '../../base/log.ts';
import { message } from '../../base/message.ts';
import { Failure } from '../../client/failures/failure.ts';
import type { Gateway, Upstream } from '../gateway.ts';
import { headlineOf } from '../servers/health.ts';
import { withListing } from '../servers/listing.ts';
import type { Listing } from '../servers/pool.ts';
import { send } from '../servers/sending.ts';
import { type HeldCall, requireHeldCall } from './held-call.ts';
import { obstacleToSend } from './rechecking.ts';
import { type Ending, end, markSent } from './stages.ts';

const MAX_RESULT_MB = 8;
const STORE_AGAIN_MS = 2000;

export interface Attempt {
  id: string;
  /** What this attempt wrote into the call's row when it took it. */
  runner: string;
  /** Aborts when the gateway stops, and has waited as long as it can. */
  signal: AbortSignal;
}

function endingOfResult(result: CallToolResult): Ending {
  const outcome = result.isError ? 'failed' : 'succeeded';
  if (Buffer.byteLength(JSON.stringify(result)) <= MAX_RESULT_MB * 2 ** 20) return { outcome, result };
  return { outcome, problem: message('call.result_too_large', { size: MAX_RESULT_MB }) };
}

function endingOfError(server: Upstream, error: unknown): Ending {
  if (!(error instanceof Failure)) return { outcome: 'unknown', problem: message('call.interrupted', {}) };
  const reason = headlineOf(server, error.finding);
  return error.isOutcomeUnknown
    ? { outcome: 'unknown', problem: message('call.no_answer', { reason }) }
    : { outcome: 'failed', problem: message('call.server_error', { reason }) };
}

/**
 * The only step from `queued` to `sent`. Writers take turns, so one attempt at most gets `true` for a call, and only
 * after that is on disk. If the process dies next, the call counts as sent though it was not.
 */
function checkAndMarkSent(gateway: Gateway, { id, runner }: Attempt, listing: Listing): Promise<boolean> {
  return change(gateway, SCHEDULE, async (current) => {
    const call = await requireHeldCall(gateway, current.tx, id);
    if (call.stage !== 'queued' || call.runner !== runner) return false;
    const isAsApproved = listing.tools.get(call.input.tool)?.fingerprint === call.input.definition;
    const problem = isAsApproved
      ? await obstacleToSend(gateway, current.tx, call.approval)
      : message('call.definition_changed', {});
    if (problem) {
      await end(current, call, { outcome: 'failed', problem });
      return false;
    }
    await markSent(current, call);
    return true;
  });
}

/** Gives nothing if the call has been ended already, or is no longer this attempt's. */
async function tryToSend(
  gateway: Gateway,
  attempt: Attempt,
  { approval, input }: HeldCall,
): Promise<Ending | undefined> {
  const server = gateway.servers.get(input.server);
  // Also checked here, so that no server is started for a call that can't be sent.
  const problem = await obstacleToSend(gateway, gateway, approval);
  if (problem || !server) return { outcome: 'failed', problem };
  try {
    return await withListing(gateway, server, { personId: approval.admin_id, maxAgeMs: 0 }, async (link, listing) => {
      if (attempt.signal.aborted) return undefined;
      if (!(await checkAndMarkSent(gateway, attempt, listing))) return undefined;
      const call = { tool: input.tool, arguments: input.arguments, signal: attempt.signal, sendsOnce: true };
      return send(gateway, server, { link, listing }, call).then(endingOfResult, (error) =>
        endingOfError(server, error),
      );
    });
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const problem = message('call.not_reached', { reason: headlineOf(server, error.finding) });
    return { outcome: 'failed', problem, canRetry: true };
  }
}

function storeEnding(gateway: Gateway, { id, runner }: Attempt, ending: Ending): Promise<void> {
  return change(gateway, SCHEDULE, async (current) => {
    const call = await requireHeldCall(gateway, current.tx, id);
    // After an outage, the call may have been given up as unknown. Its real answer is still worth having.
    const isOpen = call.stage === 'queued' || call.stage === 'sent' || call.outcome === 'unknown';
    if (call.runner === runner && isOpen) await end(current, call, ending);
  });
}

export async function runCall(gateway: Gateway, attempt: Attempt): Promise<void> {
  const ending = await tryToSend(gateway, attempt, await requireHeldCall(gateway, gateway, attempt.id));
  if (!ending) return;
  // The answer exists nowhere else, so it is kept until the database is back.
  for (let isFirst = true; ; isFirst = false) {
    try {
      return await storeEnding(gateway, attempt, ending);
    } catch (error) {
      if (isFirst) reportUnexpected(gateway.log, error);
      await setTimeout(STORE_AGAIN_MS, undefined, { signal: attempt.signal });
    }
  }
}
