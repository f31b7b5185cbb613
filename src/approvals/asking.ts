import { isDeepStrictEqual } from 'node:util';
import type { Person, Writer } from '../audit/actor.ts';
import { madeBy } from '../audit/actor.ts';
import { change } from '../audit/change.ts';
import { authorize } from '../audit/permissions.ts';
import { Refusal } from '../base/refusal.ts';
import type { Approvals } from './approvals.ts';
import { storeComment } from './comments/threads.ts';
import { fileRequest, recordAbout } from './filing.ts';
import type { Asked, RequestKind } from './kinds.ts';
import { cleanNote } from './notes.ts';
import { notify } from './notifications/queries.ts';
import type { Approval } from './queries.ts';
import { countPendingOfToken, findPending, requireApproval, requirePending } from './queries.ts';
import { supersedePending } from './write-queries.ts';

const MAX_PENDING = 200;

/** Asking again for what is still pending gives the same request. A new note is then added to it as a comment. */
export async function ask<Input>(
  approvals: Approvals,
  asker: Writer,
  { name }: RequestKind<Input>,
  asked: Asked<Input> & { note?: string },
): Promise<Approval> {
  authorize(asker, 'requests.ask');
  const frozen = { subject: asked.subject, input: JSON.parse(JSON.stringify(asked.input)) };
  const asker_note = await cleanNote(asked.note);

  return change(approvals, asker, async (current) => {
    const { tx, at } = current;
    const pending = await findPending(tx, { kind: name, subject: frozen.subject }, at);
    const same = pending.find((other) => isDeepStrictEqual(other.input, frozen.input));
    if (same && asker_note && asker_note !== same.asker_note)
      await storeComment(current, approvals.kinds, same, { approval_id: same.id, text: asker_note });
    if (same) return same;
    if (asker.kind === 'agent' && (await countPendingOfToken(tx, asker.tokenId, at)) >= MAX_PENDING)
      throw new Refusal('request.too_many', { count: MAX_PENDING }, 'conflict');

    const who = { ...madeBy(asker), admin_id: asker.adminId, asker_note, fixer_ids: [] };
    const approval = await fileRequest(current, approvals.kinds, name, frozen, who);
    await notify(current, approval, 'asked');
    return approval;
  });
}

/** A person takes back what they asked for, by hand or through an app. */
export async function withdraw(approvals: Approvals, person: Person, id: string): Promise<void> {
  authorize(person, 'requests.withdraw');
  return change(approvals, person, async (current) => {
    const { tx, at } = current;
    const { admin_id, reason } = await requireApproval(tx, approvals.kinds, id);
    if (admin_id !== person.adminId) throw new Refusal('request.not_yours', {}, 'forbidden');
    if (reason === 'withdrawn') return;
    const approval = await requirePending(tx, approvals.kinds, id);
    await supersedePending(tx, { id }, 'withdrawn', at);
    await recordAbout(current, approvals.kinds, approval, 'approval.withdraw');
    await notify(current, approval, 'withdrawn');
  });
}
