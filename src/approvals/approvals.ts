import type { Accounts, EndedAccess } from '../accounts/accounts.ts';
import type { RequestKind, RequestKinds } from './kinds.ts';
import { clearDisallowedStamps } from './routes/clearing.ts';
import { supersedePending } from './write-queries.ts';

/** The database, as the use cases of requests need it. */
export interface Approvals extends Accounts {
  /** Stored requests of any other kind are neither listed nor decided. */
  kinds: RequestKinds;
}

/** Why a request of any kind was superseded. */
export type GeneralReason = EndedAccess['reason'] | 'withdrawn' | 'fixed';

export function withApprovals(accounts: Accounts): Approvals {
  accounts.onAccessEnded.push(({ tx, at }, { reason, ...asker }) => supersedePending(tx, asker, reason, at));
  accounts.onAccessEnded.push(async (current, ended) => {
    if (ended.reason === 'admin_disabled') await clearDisallowedStamps(current, ended.admin_id);
  });
  accounts.onRoleChanged.push(clearDisallowedStamps);
  return { ...accounts, kinds: new Map() };
}

export function registerKind({ kinds }: Approvals, kind: RequestKind): void {
  if (kinds.has(kind.name)) throw new Error(`Two kinds of request are named ${kind.name}`);
  kinds.set(kind.name, kind);
}
