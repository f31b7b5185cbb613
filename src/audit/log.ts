import type { Page } from '../base/paging.ts';
import { isId, readPage } from '../base/paging.ts';
import type { Store } from '../db/store.ts';
import type { Actor } from './actor.ts';
import { authorize } from './permissions.ts';
import type { AuditEntry, AuditFilter } from './queries.ts';
import { findAuditEntries } from './queries.ts';

export type { AuditEntry, AuditFilter };

export async function listAudit(
  store: Store,
  actor: Actor,
  filter: AuditFilter,
  cursor?: string,
  size = 50,
): Promise<Page<AuditEntry>> {
  authorize(actor, filter.article_id === undefined ? 'audit.read' : 'audit.read_article');
  return readPage({
    name: 'audit',
    isKey: isId,
    keyOf: ({ id }) => id,
    cursor,
    size,
    find: (before, limit) => findAuditEntries(store, filter, before, limit),
  });
}
