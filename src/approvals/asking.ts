import { isDeepStrictEqual } from 'node:util';
import type { Person, Writer } from '../audit/actor.ts';
import { madeBy } from '../audit/actor.ts';
import type { Change } from '../audit/change.ts';
import { change } from '../audit/change.ts';
import { authorize } from '../audit/permissions.ts';
import { Refusal } from '../base/refusal.ts';
import type { Approvals } from './approvals.ts';
import { storeComment } from './comments/threads.ts';
import { fileRequest, recordAbout } from './filing.ts';
import type { Asked, RequestKind, RequestKinds } from './kinds.ts';
import { kindNamed } from './kinds.ts';
import { cleanNote } from './notes.ts';
import { notify } from './notifications/queries.ts';
import type { Approval } from './queries.ts';
import { countPendingOfToken, findPending, requireApproval, requirePending } from './queries.ts';
import { askerIdsOf, findProgress, hasStamped } from './routes/progress.ts';
import { saveCoAskers, supersedePending } from './write-queries.ts';

const MAX_PENDING = 200;

/** A new note becomes a comment. Another person becomes one of its askers, unless they have stamped it already. */
async function askAgain(
  current: Change<Writer>,
  kinds: RequestKinds,
  approval: Approval,
  note: string | null,
): Promise<Approval> {
  const { tx, actor } = current;
  const { id, asker_note, co_asker_ids } = approval;
  if (note && note !== asker_note) await storeComment(current, kinds, approval, { approval_id: id, text: note });
  if (askerIdsOf(approval).includes(actor.adminId)) return approval;
  if (hasStamped(await findProgress(tx, approval), actor.adminId)) return approval;
  await saveCoAskers(tx, id, [...co_asker_ids, actor.adminId]);
  await recordAbout(current, kinds, approval, 'approval.ask', { action: approval.kind });
  return requireApproval(tx, kinds, id);
}

/** For a feature that has made sure, in this change, that no earlier request stands for this one. */
export async function askAnew(
  current: Change<Writer>,
  kinds: RequestKinds,
  name: string,
  asked: Asked,
  asker_note: string | null = null,
): Promise<Approval> {
  const { actor, tx, at } = current;
  const limit = kindNamed(kinds, name).maxPending ?? MAX_PENDING;
  if (actor.kind === 'agent' && (await countPendingOfToken(tx, actor.tokenId, at)) >= limit)
    throw new Refusal('request.too_many', { count: limit }, 'conflict');
  const who = { ...madeBy(actor), admin_id: actor.adminId, asker_note, fixer_ids: [], co_asker_ids: [] };
  const approval = await fileRequest(current, kinds, name, asked, who);
  await notify(current, approval, 'asked');
  return approval;
}

/** Asking again for what is still pending gives the same request. */
export async function askWithin(
  current: Change<Writer>,
  kinds: RequestKinds,
  name: string,
  asked: Asked,
  asker_note: string | null = null,
): Promise<Approval> {
  const frozen = { subject: asked.subject, input: JSON.parse(JSON.stringify(asked.input)) };
  const pending = await findPending(current.tx, { kind: name, subject: frozen.subject }, current.at);
  const same = pending.find((other) => isDeepStrictEqual(other.input, frozen.input));
  return same ? askAgain(current, kinds, same, asker_note) : askAnew(current, kinds, name, frozen, asker_note);
}

export async function ask<Input>(
  approvals: Approvals,
  asker: Writer,
  { name }: RequestKind<Input>,
  asked: Asked<Input> & { note?: string },
): Promise<Approval> {
  authorize(asker, 'requests.ask');
  const note = await cleanNote(asked.note);
  return change(approvals, asker, (current) => askWithin(current, approvals.kinds, name, asked, note));
}

export async function withdrawPending(current: Change, kinds: RequestKinds, approval: Approval): Promise<void> {
  await supersedePending(current.tx, { id: approval.id }, 'withdrawn', current.at);
  await recordAbout(current, kinds, approval, 'approval.withdraw');
  await notify(current, approval, 'withdrawn');
}

/** A person takes back what they asked for, by hand or through an app. */
export async function withdraw(approvals: Approvals, person: Person, id: string): Promise<void> {
  authorize(person, 'requests.withdraw');
  return change(approvals, person, async (current) => {
    const { tx } = current;
    const { admin_id, reason } = await requireApproval(tx, approvals.kinds, id);
    if (admin_id !== person.adminId) throw new Refusal('request.not_yours', {}, 'forbidden');
    if (reason === 'withdrawn') return;
    await withdrawPending(current, approvals.kinds, await requirePending(tx, approvals.kinds, id));
  });
}
