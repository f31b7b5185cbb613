import type { Person } from '../audit/actor.ts';
import { change } from '../audit/change.ts';
import { authorize } from '../audit/permissions.ts';
import { exactText } from '../base/fields.ts';
import { message } from '../base/message.ts';
import { Refusal } from '../base/refusal.ts';
import type { Store } from '../db/store.ts';
import type { Approvals } from './approvals.ts';
import type { RequestKinds } from './kinds.ts';
import { kindNamed } from './kinds.ts';
import type { Approval } from './queries.ts';
import { requireApproval } from './queries.ts';
import { saveDecision, saveOutcome } from './write-queries.ts';

/** In characters. */
export const MAX_NOTE_LENGTH = 2000;

export interface Decision {
  id: string;
  state: 'approved' | 'rejected';
  note?: string;
  /** The reviewer's own changes, in the form that the request's kind takes. */
  fix?: unknown;
  /** What the request's page said of its subject, for the kind to compare with the present. */
  seen?: string;
}

async function requirePending(store: Store, kinds: RequestKinds, id: string): Promise<Approval> {
  const approval = await requireApproval(store, kinds, id);
  if (approval.state === 'pending') return approval;
  throw new Refusal('request.not_pending', { state: message(`state.${approval.state}`, {}) }, 'conflict');
}

export async function decide(approvals: Approvals, person: Person, decision: Decision): Promise<void> {
  authorize(person, 'requests.decide');
  const { id, state, note = '', fix, seen } = decision;
  const isApproved = state === 'approved';
  const approval = await requirePending(approvals, approvals.kinds, id);
  const kind = kindNamed(approvals.kinds, approval.kind);
  if (fix && !kind.checkFix) throw new Refusal('request.cannot_be_fixed', {});
  const fixed = fix ? await kind.checkFix?.(approvals, approval, fix, isApproved) : undefined;
  if (isApproved && !fixed) await kind.prepare?.(approvals, approval);

  await change(approvals, person, async (current) => {
    const { tx, at, record } = current;
    // Someone else may have decided since the check above, which held no lock.
    await requirePending(tx, approvals.kinds, id);
    await saveDecision(tx, id, {
      state,
      note: exactText('note', note.trim(), MAX_NOTE_LENGTH) || null,
      decided_by: person.adminId,
      decided_at: at,
      fixed_input: fixed ? JSON.stringify(fixed.input) : null,
    });
    await fixed?.save(current);
    const detail = kind.auditDetail?.(approval, 'decided');
    await record(isApproved ? 'approval.approve' : 'approval.reject', { ...detail, approval_id: id });
    if (!isApproved) return;

    const approved = { subject: approval.subject, input: fixed ? fixed.input : approval.input };
    await kind.requireCurrent(tx, approved, seen);
    const result = await kind.carryOut(current, approved);
    if (result) await saveOutcome(tx, { id }, result.outcome, result.at);
  });
}
