// How an app learns what became of its person's held calls.

import type { CallToolResult } from '@modelcontextprotocol/client';
import { agentOf } from '../../accounts/tokens/authentication.ts';
import { findToken } from '../../accounts/tokens/queries.ts';
import { noSuchApproval } from '../../approvals/queries.ts';
import type { Agent } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { Refusal } from '../../base/refusal.ts';
import { now } from '../../base/time.ts';
import { pollUntil } from '../../base/waiting.ts';
import { inTransaction, type Store } from '../../db/store.ts';
import type { Gateway } from '../gateway.ts';
import { type HeldCall, hasEnded, isUnderWay, requireHeldCall, resultOf } from './held-call.ts';
import { updateCall } from './queries.ts';

const POLL_MS = 250;

/** Someone else's request is refused as one that does not exist. */
export async function requireOwnCall(
  gateway: Gateway,
  agent: Agent,
  id: string,
  store: Store = gateway,
): Promise<HeldCall> {
  authorize(agent, 'requests.read');
  const call = await requireHeldCall(gateway, store, id);
  if (call.approval.admin_id !== agent.adminId) throw noSuchApproval(id);
  return call;
}

/** Polls, so that it also sees what another process stored. Any of the signals ends the wait early. */
export async function awaitCall(
  gateway: Gateway,
  agent: Agent,
  id: string,
  { seconds, stops }: { seconds: number; stops: AbortSignal[] },
): Promise<HeldCall> {
  authorize(agent, 'requests.read');
  const read = (): Promise<HeldCall> => requireOwnCall(gateway, agent, id);
  return pollUntil(read, (call) => !isUnderWay(call), { ms: seconds * 1000, everyMs: POLL_MS, stops });
}

/** Gives the tool's result, if there is one. From now on, the same call is a new request. */
export async function collect(gateway: Gateway, agent: Agent, call: HeldCall): Promise<CallToolResult | undefined> {
  authorize(agent, 'requests.read');
  const { id, admin_id } = call.approval;
  if (admin_id !== agent.adminId) throw noSuchApproval(id);
  // The token may have been revoked while its app waited.
  if (!agentOf(await findToken(gateway, agent.tokenId))) throw new Refusal('token.ended', {}, 'forbidden');
  const result = await resultOf(gateway, call);
  if (hasEnded(call) && !call.collected_at)
    await inTransaction(gateway, (tx) => updateCall(tx, id, { collected_at: now() }));
  return result;
}
