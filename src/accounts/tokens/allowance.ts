import type { Change } from '../../audit/change.ts';
import { Refusal } from '../../base/refusal.ts';
import { agentOf } from './authentication.ts';
import { findToken, updateStored } from './queries.ts';

const DAILY_MB = 500;
/** For the rows and index entries that any write adds. */
const WRITE_OVERHEAD_BYTES = 2048;

/** Counts a write against its token's day. In the write's own transaction, so the count holds across instances. */
export async function chargeToken({ actor, tx, at }: Change, { bytes }: { bytes: number }): Promise<void> {
  if (actor.kind !== 'agent') return;
  const { tokenId } = actor;
  const token = await findToken(tx, tokenId);
  // The call may have waited a while since its token was checked.
  if (!token || !agentOf(token)) throw new Refusal('token.ended', {}, 'forbidden');
  const stored_on = at.slice(0, 10);
  const stored_bytes = (token.stored_on === stored_on ? token.stored_bytes : 0) + bytes + WRITE_OVERHEAD_BYTES;
  if (stored_bytes > DAILY_MB * 2 ** 20) {
    throw new Refusal('token.daily_limit', { size: DAILY_MB }, 'too_large');
  }
  await updateStored(tx, tokenId, { stored_on, stored_bytes });
}
