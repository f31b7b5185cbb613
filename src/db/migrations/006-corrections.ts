import type { Store } from '../store.ts';
import { runScript } from './dialects.ts';

export function addCorrections(store: Store): Promise<void> {
  return runScript(
    store,
    `alter table articles add column date_corrected integer not null default 0;
    alter table articles add column author_corrected integer not null default 0;
    alter table articles add column original_published_at text`,
  );
}
