import { isDeepStrictEqual } from 'node:util';
import type { Agent } from '../audit/actor.ts';
import { change } from '../audit/change.ts';
import { authorize } from '../audit/permissions.ts';
import { Refusal } from '../base/refusal.ts';
import { randomHex } from '../base/secrets.ts';
import { after, DAY } from '../base/time.ts';
import type { Approvals } from './approvals.ts';
import type { Asked, RequestKind } from './kinds.ts';
import { kindNamed } from './kinds.ts';
import type { Approval } from './queries.ts';
import { countPendingOfToken, findPending, requireApproval } from './queries.ts';
import { expireOverdue, insertApproval } from './write-queries.ts';

const LIFETIME = 7 * DAY;
const MAX_PENDING = 200;

/** Asking again for what is still pending gives the same request. */
export async function ask<Input>(
  approvals: Approvals,
  agent: Agent,
  { name }: RequestKind<Input>,
  asked: Asked<Input>,
): Promise<Approval> {
  authorize(agent, 'requests.ask');
  const kind = kindNamed(approvals.kinds, name);
  const input = JSON.stringify(asked.input);
  const frozen = { subject: asked.subject, input: JSON.parse(input) };

  return change(approvals, agent, async (current) => {
    const { tx, at } = current;
    const pending = await findPending(tx, { kind: name, subject: frozen.subject }, at);
    const same = pending.find((other) => isDeepStrictEqual(other.input, frozen.input));
    if (same) return same;
    const { title, fingerprint } = await kind.checkAsked(current, frozen);
    if ((await countPendingOfToken(tx, agent.tokenId, at)) >= MAX_PENDING)
      throw new Refusal('request.too_many', { count: MAX_PENDING }, 'conflict');

    const id = `apr_${randomHex(8)}`;
    await expireOverdue(tx, at);
    await insertApproval(tx, {
      id,
      kind: name,
      subject: frozen.subject,
      input,
      title,
      fingerprint,
      state: 'pending',
      admin_id: agent.adminId,
      token_id: agent.tokenId,
      created_at: at,
      announce_at: at,
      expires_at: after(at, LIFETIME),
    });
    const detail = kind.auditDetail?.(frozen, 'asked');
    await current.record('approval.ask', { action: name, ...detail, approval_id: id, bytes: Buffer.byteLength(input) });
    return requireApproval(tx, approvals.kinds, id);
  });
}
