// A call from an app: it is passed on, held or refused, and each of those is in the audit log.

import type { CallToolResult } from '@modelcontextprotocol/client';
import type { Agent } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { recordUse } from '../../audit/uses.ts';
import { EnglishRefusal, Refusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import { Failure } from '../../client/failures/failure.ts';
import type { JsonObject } from '../../client/json.ts';
import { failedCall } from '../../guard/handlers/tools.ts';
import type { Action } from '../config/rules.ts';
import type { CatalogEntry, Gateway } from '../gateway.ts';
import type { Definitions } from '../pins/definitions.ts';
import { rulingFor } from '../rules/ruling.ts';
import { failureOf, headlineOf } from '../servers/health.ts';
import { currentOffer, withListing } from '../servers/listing.ts';
import { type OutgoingCall, send } from '../servers/sending.ts';
import { checkArguments, checkNumbers } from './arguments.ts';
import type { HeldCall } from './held-call.ts';
import { holdCall, repeatCall, subjectOf } from './holding.ts';
import { isAllowedFor, namesOf } from './offering.ts';

/** How long passed calls rely on a listing, unless the server restarts or announces a change. */
const LISTING_MAX_AGE_MS = 10_000;

export interface IncomingCall extends Omit<OutgoingCall, 'tool'> {
  /** The message as it arrived. */
  bytes?: Uint8Array;
}

export type RefusalReason = 'denied' | 'invalid' | 'withheld' | 'unreachable' | 'limit';

const REASONS: Record<Refusal['kind'], RefusalReason> = {
  forbidden: 'denied',
  invalid: 'invalid',
  not_found: 'withheld',
  upstream: 'unreachable',
  conflict: 'limit',
  too_large: 'limit',
};

function requireAccepted({ server, tool, fingerprint, offered }: CatalogEntry, offer: Definitions): void {
  const now = offer.tools.get(tool.name);
  if (now?.fingerprint === fingerprint) return;
  const cause = now
    ? `${offered.name} has changed at its server, and is withheld until an owner has accepted the change on Ringi's Servers page.`
    : `The server ${server.entry.name} no longer offers ${offered.name}.`;
  throw new EnglishRefusal(`${cause} Nothing was done. Tell the user.`, 'not_found');
}

function explain({ server }: CatalogEntry, { finding }: Failure, consequence: string | false): string {
  const hint = failureOf(server) && "Tell the user: an owner can see the cause on Ringi's Servers page.";
  const lines = [`The server ${server.entry.name} failed: ${headlineOf(server, finding)}`, consequence, hint];
  return lines.filter(Boolean).join('\n');
}

/** A refusal means that nothing was sent. A failure after that is given as a result. */
function pass(gateway: Gateway, agent: Agent, target: CatalogEntry, call: IncomingCall): Promise<CallToolResult> {
  const { server, tool } = target;
  const connection = { personId: agent.adminId, maxAgeMs: LISTING_MAX_AGE_MS };
  return withListing(gateway, server, connection, async (link, listing) => {
    requireAccepted(target, listing);
    call.signal.throwIfAborted();
    // First, so that no call is made that the log lacks.
    await recordUse(gateway, agent, 'call.pass', namesOf(target));
    return send(gateway, server, { link, listing }, { ...call, tool: tool.name }).catch((error): CallToolResult => {
      if (!(error instanceof Failure)) throw error;
      const caution = 'The call may or may not have taken effect. Check that before you repeat it.';
      return failedCall(explain(target, error, error.isOutcomeUnknown && caution), 'upstream');
    });
  }).catch((error) => {
    throw error instanceof Failure
      ? new EnglishRefusal(explain(target, error, 'Nothing was sent.'), 'upstream')
      : error;
  });
}

/** The request that this call repeats. A call that is not held now may have been approved under an earlier file. */
async function findEarlierRequest(
  gateway: Gateway,
  agent: Agent,
  target: CatalogEntry,
  given: JsonObject,
  action: Action,
): Promise<HeldCall | undefined> {
  const { uncollected } = gateway;
  const isHeld = action === 'hold';
  if (agent.scope !== 'write') return undefined;
  if (!isHeld && !uncollected.size) return undefined;
  const subject = subjectOf(agent, target, given);
  if (!isHeld && !uncollected.has(subject)) return undefined;
  const earlier = await repeatCall(gateway, agent, subject);
  if (!earlier) uncollected.delete(subject);
  return earlier;
}

export async function callTool(
  gateway: Gateway,
  agent: Agent,
  name: string,
  call: IncomingCall,
): Promise<{ result: CallToolResult } | { held: HeldCall }> {
  authorize(agent, 'calls.make');
  const target = gateway.catalog.get(name);
  if (!target) throw new EnglishRefusal(`Unknown tool: ${quote(name)}`, 'not_found');
  const { server, tool, offered } = target;
  try {
    if (call.bytes) checkNumbers(call.bytes);
    checkArguments(offered.name, tool, call.arguments);
    const { action, correction } = rulingFor(server.entry, tool, call.arguments);
    const earlier = await findEarlierRequest(gateway, agent, target, call.arguments, action);
    if (earlier) return { held: earlier };
    if (action === 'deny' || !isAllowedFor(agent, target)) {
      const advice = correction ?? 'Tell the user, and do not look for a way around them.';
      throw new EnglishRefusal(`The gateway's rules deny ${offered.name} with these arguments. ${advice}`, 'forbidden');
    }
    if (action === 'pass') return { result: await pass(gateway, agent, target, call) };
    const offer = await currentOffer(gateway, server, agent.adminId);
    if (offer) requireAccepted(target, offer);
    return { held: await holdCall(gateway, agent, target, call.arguments) };
  } catch (error) {
    if (error instanceof Refusal)
      await recordUse(gateway, agent, 'call.refuse', { ...namesOf(target), reason: REASONS[error.kind] });
    throw error;
  }
}
