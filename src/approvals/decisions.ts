import type { Person } from '../audit/actor.ts';
import type { Change } from '../audit/change.ts';
import { change } from '../audit/change.ts';
import { authorize } from '../audit/permissions.ts';
import { Refusal } from '../base/refusal.ts';
import type { Store } from '../db/store.ts';
import type { ApprovalState } from '../db/tables/approvals.ts';
import { replaceWithFixed } from './amending.ts';
import type { Approvals } from './approvals.ts';
import { recordAbout } from './filing.ts';
import type { CheckedFix, RequestKind, RequestKinds } from './kinds.ts';
import { kindNamed } from './kinds.ts';
import { cleanNote } from './notes.ts';
import { notify } from './notifications/queries.ts';
import type { Approval } from './queries.ts';
import { requirePending } from './queries.ts';
import { concludeReview } from './rounds/queries.ts';
import type { Progress } from './routes/progress.ts';
import { findProgress, isStuck, obstacleToReject, obstacleToStamp, positionOf, stepsLeft } from './routes/progress.ts';
import { needsTwoPeople } from './routes/route.ts';
import { insertStamp } from './routes/stamp-queries.ts';
import { saveDecision, saveOutcome } from './write-queries.ts';

export interface Decision {
  id: string;
  /** `approved` is one stamp. The request is approved with its last. */
  state: 'approved' | 'rejected';
  note?: string;
  /** The reviewer's own changes, in the form that the request's kind takes. */
  fix?: unknown;
  /** What the request's page said of its subject, for the kind to compare with the present. */
  seen?: string;
  /** Where on its route the page showed it, as `positionOf` gives that. */
  position?: string;
}

/** A decision that has been checked, in its transaction. */
interface Deciding {
  current: Change<Person>;
  kinds: RequestKinds;
  approval: Approval;
  progress: Progress;
  note: string | null;
  fixed: CheckedFix<unknown> | undefined;
}

async function requireAllowed(
  store: Store,
  kinds: RequestKinds,
  person: Person,
  { id, state, position }: Decision,
): Promise<Pick<Deciding, 'approval' | 'progress'>> {
  const approval = await requirePending(store, kinds, id);
  const progress = await findProgress(store, approval);
  const obstacle = (state === 'approved' ? obstacleToStamp : obstacleToReject)(progress, person.adminId);
  if (obstacle) {
    // Without a lock, the obstacle may be a last stamp that landed after the state was read.
    await requirePending(store, kinds, id);
    throw new Refusal('request.cannot_decide', { reason: obstacle }, 'forbidden');
  }
  const hasMovedOn = position !== undefined && position !== positionOf(progress);
  if (state === 'approved' && hasMovedOn) throw new Refusal('request.moved_on', {}, 'conflict');
  return { approval, progress };
}

async function end({ current, approval, note, fixed }: Deciding, state: ApprovalState): Promise<void> {
  await saveDecision(current.tx, approval.id, {
    state,
    reason: null,
    note,
    decided_by: current.actor.adminId,
    decided_at: current.at,
    fixed_input: fixed ? JSON.stringify(fixed.input) : null,
  });
  await fixed?.save(current);
}

async function reject(deciding: Deciding): Promise<void> {
  const { current, kinds, approval } = deciding;
  await end(deciding, 'rejected');
  await recordAbout(current, kinds, approval, 'approval.reject');
  await notify(current, approval, 'rejected');
}

function addStamp({ current, approval, progress, note }: Deciding): Promise<void> {
  const { tx, at, actor } = current;
  const step = progress.stamps.length;
  return insertStamp(tx, { approval_id: approval.id, step, admin_id: actor.adminId, note, created_at: at });
}

async function stampAndPassOn(deciding: Deciding): Promise<void> {
  const { current, kinds, approval, progress } = deciding;
  await addStamp(deciding);
  await recordAbout(current, kinds, approval, 'approval.stamp', { step: progress.stamps.length + 1 });
}

async function stampAndCarryOut(deciding: Deciding): Promise<void> {
  const { current, kinds, approval, fixed } = deciding;
  await addStamp(deciding);
  await end(deciding, 'approved');
  await concludeReview(current.tx, approval, current.at);
  await recordAbout(current, kinds, approval, 'approval.approve');
  const approved = { id: approval.id, subject: approval.subject, input: fixed ? fixed.input : approval.input };
  const result = await kindNamed(kinds, approval.kind).carryOut(current, approved);
  if (result) await saveOutcome(current.tx, { id: approval.id }, result.outcome, result.at);
  await notify(current, approval, 'approved');
}

function startsRouteAgain({ route }: Approval, { isFixNarrowing }: RequestKind): boolean {
  return isFixNarrowing ? route.steps.length > 1 : needsTwoPeople(route);
}

/** Nobody else has seen the fix, so it starts the route again as a new request. */
async function askAgainWithFix(deciding: Deciding, fixed: CheckedFix<unknown>): Promise<void> {
  const { current, kinds, approval, note } = deciding;
  const fixerId = current.actor.adminId;
  const { isFixNarrowing } = kindNamed(kinds, approval.kind);
  const fixer_ids = isFixNarrowing ? approval.fixer_ids : [...new Set([...approval.fixer_ids, fixerId])];
  const next = await replaceWithFixed(current, kinds, approval, { fixed, note, fixer_ids });
  const progress = await findProgress(current.tx, next);
  if (isStuck(progress)) throw new Refusal('request.fix_leaves_too_few', {}, 'conflict');
  const wasAtFirstStep = deciding.progress.stamps.length === 0;
  if (wasAtFirstStep && !obstacleToStamp(progress, fixerId))
    await stampAndPassOn({ ...deciding, approval: next, progress });
  await notify(current, next, 'fixed');
}

export async function decide(approvals: Approvals, person: Person, decision: Decision): Promise<void> {
  authorize(person, 'requests.decide');
  const { kinds } = approvals;
  const { state, fix, seen } = decision;
  const before = await requireAllowed(approvals, kinds, person, decision);
  const kind = kindNamed(kinds, before.approval.kind);
  const note = await cleanNote(decision.note);
  if (fix && !kind.checkFix) throw new Refusal('request.cannot_be_fixed', {});
  const isApproved = state === 'approved';
  const fixed = fix ? await kind.checkFix?.(approvals, before.approval, fix, { person, isApproved }) : undefined;
  if (isApproved && !fixed) await kind.prepare?.(approvals, before.approval);

  await change(approvals, person, async (current) => {
    // Someone else may have decided, or changed the route, since the check above, which held no lock.
    const { approval, progress } = await requireAllowed(current.tx, kinds, person, decision);
    const deciding = { current, kinds, approval, progress, note, fixed };
    if (state === 'rejected') return reject(deciding);
    await kind.requireCurrent(current.tx, approval, seen);
    if (fixed && startsRouteAgain(approval, kind)) return askAgainWithFix(deciding, fixed);
    if (stepsLeft(progress).length === 1) return stampAndCarryOut(deciding);
    await stampAndPassOn(deciding);
    await notify(current, approval, 'stamped');
  });
}
