import type { Writer } from '../audit/actor.ts';
import type { AuditDetail, Change } from '../audit/change.ts';
import { randomHex } from '../base/secrets.ts';
import { after, DAY } from '../base/time.ts';
import type { Asked, RequestKinds } from './kinds.ts';
import { kindNamed } from './kinds.ts';
import { deleteNotificationsBefore } from './notifications/queries.ts';
import type { Approval } from './queries.ts';
import { requireApproval } from './queries.ts';
import { findOpenRound } from './rounds/queries.ts';
import { expireOverdue, insertApproval } from './write-queries.ts';

/** The same for every request, so that sorting them by expiry puts the oldest first. */
const LIFETIME = 7 * DAY;

type Asker = Pick<Approval, 'admin_id' | 'token_id' | 'asker_note' | 'fixer_ids' | 'co_asker_ids'>;

/** Stores a pending request, as the next round of any review of its subject that is under way. */
export async function fileRequest(
  current: Change<Writer>,
  kinds: RequestKinds,
  name: string,
  asked: Asked,
  { fixer_ids, co_asker_ids, ...asker }: Asker,
): Promise<Approval> {
  const { tx, at } = current;
  const kind = kindNamed(kinds, name);
  const { title, fingerprint } = await kind.checkAsked(current, asked);
  const id = `apr_${randomHex(8)}`;
  const input = JSON.stringify(asked.input);
  await expireOverdue(tx, at);
  // A blog without a webhook never sends them.
  await deleteNotificationsBefore(tx, after(at, -LIFETIME));
  await insertApproval(tx, {
    ...asker,
    id,
    kind: name,
    subject: asked.subject,
    input,
    title,
    fingerprint,
    state: 'pending',
    route: JSON.stringify(await kind.routeOf(tx, asked)),
    first_round: (await findOpenRound(tx, { kind: name, subject: asked.subject }))?.first_round ?? id,
    fixer_ids: JSON.stringify(fixer_ids),
    co_asker_ids: JSON.stringify(co_asker_ids),
    created_at: at,
    expires_at: after(at, LIFETIME),
  });
  const bytes = Buffer.byteLength(input + (asker.asker_note ?? ''));
  await current.record('approval.ask', { action: name, ...kind.auditDetail?.(asked, 'asked'), approval_id: id, bytes });
  return requireApproval(tx, kinds, id);
}

/** Adds an entry about a request to the audit log. */
export function recordAbout(
  current: Change,
  kinds: RequestKinds,
  approval: Approval,
  action: string,
  more?: AuditDetail,
): Promise<void> {
  const detail = kindNamed(kinds, approval.kind).auditDetail?.(approval, 'handled');
  return current.record(action, { ...detail, ...more, approval_id: approval.id });
}
