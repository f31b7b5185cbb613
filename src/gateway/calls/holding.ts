import { askAnew, withdrawPending } from '../../approvals/asking.ts';
import { findLatestApprovals } from '../../approvals/queries.ts';
import { supersedePending } from '../../approvals/write-queries.ts';
import type { Agent } from '../../audit/actor.ts';
import { type Change, change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { EnglishRefusal } from '../../base/refusal.ts';
import { formatCount } from '../../base/text.ts';
import { countValues, fingerprint, type JsonObject } from '../../client/json.ts';
import type { CatalogEntry, Gateway } from '../gateway.ts';
import { requireOwnCall } from './collecting.ts';
import { CALL_KIND, type HeldCall, hasEnded, requireHeldCall, resultsKeptSince } from './held-call.ts';
import { insertCall, updateCall } from './queries.ts';
import { isAskerActive } from './rechecking.ts';
import { detailOf } from './stages.ts';

const MAX_ARGUMENTS_KB = 256;
const MAX_VALUES = 10_000;

export function subjectOf({ adminId }: Agent, { server, tool }: CatalogEntry, given: JsonObject): string {
  return `call:${fingerprint([adminId, server.entry.name, tool.name, given])}`;
}

/** Whether a repeat of the call gets this request's answer. Otherwise it is a new request. */
function answersRepeat(call: HeldCall): boolean {
  if (!hasEnded(call)) return true;
  const { state, reason, decided_at, outcome_at } = call.approval;
  const wasEndedByPerson = state === 'approved' || state === 'rejected' || reason === 'withdrawn';
  const isRecent = (outcome_at ?? decided_at ?? '') > resultsKeptSince();
  return wasEndedByPerson && isRecent && !call.collected_at;
}

async function findRepeated(
  gateway: Gateway,
  { tx, at, record }: Change,
  subject: string,
): Promise<HeldCall | undefined> {
  const [latest] = await findLatestApprovals(tx, [subject], at);
  if (!latest) return undefined;
  // It could never run, and the person has another token now.
  if (latest.state === 'pending' && !(await isAskerActive(tx, latest))) {
    await supersedePending(tx, { id: latest.id }, 'token_expired', at);
    return undefined;
  }
  const call = await requireHeldCall(gateway, tx, latest.id);
  if (!answersRepeat(call)) return undefined;
  if (hasEnded(call)) await updateCall(tx, latest.id, { collected_at: at });
  await record('call.repeat', detailOf(call));
  return call;
}

/** Gives the earlier request that a call repeats, whatever the rules and the pins say of it now. */
export async function repeatCall(gateway: Gateway, agent: Agent, subject: string): Promise<HeldCall | undefined> {
  authorize(agent, 'requests.ask');
  return change(gateway, agent, (current) => findRepeated(gateway, current, subject));
}

/** Gives the request that stands for this call: an earlier one of the same person's, or else a new one. */
export async function holdCall(
  gateway: Gateway,
  agent: Agent,
  target: CatalogEntry,
  given: JsonObject,
): Promise<HeldCall> {
  authorize(agent, 'requests.ask');
  const {
    server: { entry },
    tool,
    fingerprint: definition,
  } = target;
  if (Buffer.byteLength(JSON.stringify(given)) > MAX_ARGUMENTS_KB * 1024 || countValues(given) > MAX_VALUES) {
    const text = `A person has to read this call, so its arguments may be at most ${MAX_ARGUMENTS_KB} KB, with ${formatCount(MAX_VALUES)} values. Nothing was done.`;
    throw new EnglishRefusal(text, 'too_large');
  }
  const input = { server: entry.name, destination: entry.destination, tool: tool.name, definition, arguments: given };
  const subject = subjectOf(agent, target, given);

  // One change, so that a stamp or another repeat can't come between the search for an earlier request and the new one.
  return change(gateway, agent, async (current) => {
    const { tx, at } = current;
    const repeated = await findRepeated(gateway, current, subject);
    if (repeated) return repeated;
    const { id } = await askAnew(current, gateway.kinds, CALL_KIND, { subject, input });
    await insertCall(tx, id, tool, at);
    return requireHeldCall(gateway, tx, id);
  });
}

/** An app takes back its person's call. One that is decided already is left as it is. */
export async function cancelCall(gateway: Gateway, agent: Agent, id: string): Promise<void> {
  authorize(agent, 'calls.cancel');
  return change(gateway, agent, async (current) => {
    const { approval } = await requireOwnCall(gateway, agent, id, current.tx);
    if (approval.state !== 'pending') return;
    await withdrawPending(current, gateway.kinds, approval);
    await updateCall(current.tx, id, { collected_at: current.at });
  });
}
