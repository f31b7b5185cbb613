import type { Accounts } from '../accounts/accounts.ts';
import type { RequestKind, RequestKinds } from './kinds.ts';
import { supersedePending } from './write-queries.ts';

/** The database, as the use cases of requests need it. */
export interface Approvals extends Accounts {
  /** Stored requests of any other kind are neither listed nor decided. */
  kinds: RequestKinds;
}

export function withApprovals(accounts: Accounts): Approvals {
  accounts.onAccessEnded.push(({ tx, at }, { reason, ...asker }) => supersedePending(tx, asker, reason, at));
  return { ...accounts, kinds: new Map() };
}

export function registerKind({ kinds }: Approvals, kind: RequestKind): void {
  if (kinds.has(kind.name)) throw new Error(`Two kinds of request are named ${kind.name}`);
  kinds.set(kind.name, kind);
}
