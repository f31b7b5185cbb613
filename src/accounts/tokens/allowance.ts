import type { Agent } from '../../audit/actor.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Blog } from '../../blog/blog.ts';
import type { Instant } from '../../db/tables.ts';
import { agentOf } from './authentication.ts';
import { findToken, updateStored } from './queries.ts';

const DAILY_MB = 500;
/** For the rows and index entries that any write adds. */
const BYTES_OF_A_WRITE = 2048;

/** Counts a write against its token's day. In the write's own transaction, so the count holds across instances. */
export async function charge(tx: Blog, { tokenId }: Agent, bytes: number, at: Instant): Promise<void> {
  const token = await findToken(tx, tokenId);
  // The call may have waited a while since its token was checked.
  if (!token || !agentOf(token)) throw new Refusal('This token has been revoked, or has expired.', 'forbidden');
  const stored_on = at.slice(0, 10);
  const stored_bytes = (token.stored_on === stored_on ? token.stored_bytes : 0) + bytes + BYTES_OF_A_WRITE;
  if (stored_bytes > DAILY_MB * 2 ** 20) {
    throw new Refusal(
      `One token may store ${DAILY_MB} MB a day, and this would pass that. Nothing was saved. Stop, and tell the user; the count starts again at 00:00 UTC.`,
      'too_large',
    );
  }
  await updateStored(tx, tokenId, { stored_on, stored_bytes });
}
