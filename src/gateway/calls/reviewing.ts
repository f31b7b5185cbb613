// What people see of a held call, and what they can do if it could not be sent.

import type { CallToolResult, Tool } from '@modelcontextprotocol/client';
import type { Approval } from '../../approvals/queries.ts';
import { requireApproval } from '../../approvals/queries.ts';
import { findProgress, obstacleToReject } from '../../approvals/routes/progress.ts';
import type { Person } from '../../audit/actor.ts';
import { type Change, change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { type Message, message } from '../../base/message.ts';
import { Refusal } from '../../base/refusal.ts';
import { pollUntil } from '../../base/waiting.ts';
import type { Store } from '../../db/store.ts';
import type { Gateway } from '../gateway.ts';
import { failureOf, headlineOf } from '../servers/health.ts';
import { schemaFaultOf } from './arguments.ts';
import { type HeldCall, isRetryable, requireHeldCall, resultOf } from './held-call.ts';
import { findEarlierRun, requireDefinition } from './queries.ts';
import { currentRoute, isAskerActive } from './rechecking.ts';
import { detailOf, end, queue } from './stages.ts';

/** Most calls answer at once, and whoever has just approved one wants to see that. */
const WAIT_FOR_ANSWER_MS = 1500;
const POLL_MS = 25;

export interface CallReview {
  call: HeldCall;
  /** As it was when the call was held. */
  tool: Tool;
  /** Why it can't be approved. */
  obstacle?: Message;
  cautions: Message[];
  /** The last time that the same call was approved. */
  earlier?: Approval;
  /** Only for the person who asked. */
  result?: CallToolResult;
  mayRetry: boolean;
}

async function isInvolved(store: Store, { adminId }: Person, { approval }: HeldCall): Promise<boolean> {
  return approval.admin_id === adminId || !obstacleToReject(await findProgress(store, approval), adminId);
}

async function concernsOf(
  gateway: Gateway,
  { approval, input }: HeldCall,
  tool: Tool,
): Promise<Pick<CallReview, 'obstacle' | 'cautions'>> {
  const server = gateway.servers.get(input.server);
  const route = await currentRoute(gateway, gateway, input);
  if (typeof route === 'string') return { obstacle: message(`call.${route}`, {}), cautions: [] };
  if (!server || !(await isAskerActive(gateway, approval)))
    return { obstacle: message('call.access_ended', {}), cautions: [] };
  const offer = gateway.pool.find(server.entry, approval.admin_id)?.listing ?? server.fresh;
  const hasChanged = offer && offer.tools.get(input.tool)?.fingerprint !== input.definition;
  const failure = failureOf(server);
  const cautions = [
    hasChanged && message('call.changed_at_server', {}),
    failure && message('call.server_failing', { reason: headlineOf(server, failure) }),
    schemaFaultOf(tool) && message('call.unchecked', {}),
  ];
  return { cautions: cautions.filter((caution) => !!caution) };
}

export async function reviewCall(gateway: Gateway, person: Person, id: string): Promise<CallReview> {
  authorize(person, 'requests.list');
  const call = await requireHeldCall(gateway, gateway, id);
  const { approval } = call;
  const tool = await requireDefinition(gateway, id);
  const earlierId = await findEarlierRun(gateway, approval.subject, approval.position);
  const isAsker = approval.admin_id === person.adminId;
  // What the server answered is for the asker, also when it is an error.
  const isPrivate = call.problem?.key === 'call.server_error' && !isAsker;
  return {
    call: isPrivate ? { ...call, problem: null } : call,
    tool,
    ...(approval.state === 'pending' ? await concernsOf(gateway, call, tool) : { cautions: [] }),
    earlier: earlierId ? await requireApproval(gateway, gateway.kinds, earlierId) : undefined,
    result: isAsker ? await resultOf(gateway, call) : undefined,
    mayRetry: isRetryable(call) && (await isInvolved(gateway, person, call)),
  };
}

/** Waits a moment, if the call is running. */
export async function awaitAnswer(gateway: Gateway, person: Person, id: string): Promise<void> {
  authorize(person, 'requests.list');
  const read = (): Promise<HeldCall> => requireHeldCall(gateway, gateway, id);
  await pollUntil(read, ({ outcome }) => outcome !== 'running', { ms: WAIT_FOR_ANSWER_MS, everyMs: POLL_MS });
}

async function requireUnsent(gateway: Gateway, { tx, actor }: Change<Person>, id: string): Promise<HeldCall> {
  const call = await requireHeldCall(gateway, tx, id);
  if (!(await isInvolved(tx, actor, call))) throw new Refusal('call.not_involved', {}, 'forbidden');
  if (!isRetryable(call)) throw new Refusal('call.not_retryable', {}, 'conflict');
  return call;
}

/** For a call of which nothing was sent. Its stamps still count, and everything is checked again before it is sent. */
export async function retryCall(gateway: Gateway, person: Person, id: string): Promise<void> {
  authorize(person, 'calls.retry');
  return change(gateway, person, async (current) => {
    await current.record('call.retry', detailOf(await requireUnsent(gateway, current, id)));
    await queue(gateway, current, id);
  });
}

/** Makes sure that such a call is never sent. */
export async function giveUpCall(gateway: Gateway, person: Person, id: string): Promise<void> {
  authorize(person, 'calls.retry');
  return change(gateway, person, async (current) => {
    const call = await requireUnsent(gateway, current, id);
    await end(current, call, { outcome: 'failed', problem: message('call.given_up', {}) });
  });
}
