import { setImmediate } from 'node:timers/promises';
import { now } from '../base/time.ts';
import { inTransaction, type Store } from '../db/store.ts';
import { type Agent, madeBy } from './actor.ts';
import { insertAuditEntries, type NewAuditEntry } from './queries.ts';

/** Far below what either database takes as the parameters of one statement. */
const MAX_BATCH = 100;

const openBatches = new WeakMap<Store, { entries: NewAuditEntry[]; stored: Promise<void> }>();

async function storeBatch(store: Store, entries: NewAuditEntry[]): Promise<void> {
  await setImmediate();
  if (openBatches.get(store)?.entries === entries) openBatches.delete(store);
  await inTransaction(store, (tx) => insertAuditEntries(tx, entries));
}

/**
 * Records something that a token does outside the database, and resolves once that is on disk. Entries that arrive
 * together share a transaction, since its flush is most of their cost.
 */
export function recordUse(store: Store, agent: Agent, action: string, detail: Record<string, unknown>): Promise<void> {
  const entry = { at: now(), actor: agent.kind, ...madeBy(agent), action, detail: JSON.stringify(detail) };
  const open = openBatches.get(store);
  if (open && open.entries.length < MAX_BATCH) {
    open.entries.push(entry);
    return open.stored;
  }
  const entries = [entry];
  const stored = storeBatch(store, entries);
  openBatches.set(store, { entries, stored });
  return stored;
}
