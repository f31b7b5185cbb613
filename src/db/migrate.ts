import { EnglishRefusal } from '../base/refusal.ts';
import { ignoreCannotWrite } from './failures.ts';
import { createBlog } from './migrations/001-blog.ts';
import { upgradeAccounts } from './migrations/002-accounts.ts';
import { upgradeApprovals } from './migrations/002-approvals.ts';
import { rememberOrigins } from './migrations/002-origins.ts';
import { upgradeStorage } from './migrations/002-storage.ts';
import { addRequestKinds } from './migrations/003-request-kinds.ts';
import { addRoles } from './migrations/004-roles.ts';
import { addRoutes } from './migrations/004-routes.ts';
import { addGateway } from './migrations/005-gateway.ts';
import { addTokenEndpoints } from './migrations/005-token-endpoints.ts';
import { addCorrections } from './migrations/006-corrections.ts';
import { keepImports } from './migrations/006-imports.ts';
import { upgradeRedirects } from './migrations/006-redirects.ts';
import { addAuthors } from './migrations/007-authors.ts';
import { addImageVariants } from './migrations/007-image-variants.ts';
import { addLinkPreviews } from './migrations/007-link-previews.ts';
import { addPages } from './migrations/007-pages.ts';
import { addViews } from './migrations/007-views.ts';
import { addFixes } from './migrations/008-fixes.ts';
import { addLiveCounts } from './migrations/009-live-counts.ts';
import { addRequestIndexes } from './migrations/009-request-indexes.ts';
import { runScript } from './migrations/dialects.ts';
import { inTransaction, type Store } from './store.ts';

/** Only ever appended to. A migration's place here is its version. */
const MIGRATIONS: ((tx: Store) => Promise<void>)[][] = [
  [createBlog],
  [upgradeAccounts, upgradeApprovals, rememberOrigins, upgradeStorage],
  [addRequestKinds],
  [addRoles, addRoutes],
  [addTokenEndpoints, addGateway],
  [upgradeRedirects, addCorrections, keepImports],
  [addPages, addAuthors, addLinkPreviews, addImageVariants, addViews],
  [addFixes],
  [addRequestIndexes, addLiveCounts],
];

export async function migrate(store: Store): Promise<void> {
  const earlierVersion = await applyMigrations(store);
  const wasUpgraded = earlierVersion > 0 && earlierVersion < MIGRATIONS.length;
  if (!wasUpgraded || store.dialect !== 'sqlite') return;
  // SQLite's file keeps the room of what a migration dropped. Giving it back takes free disk, and can be done without.
  await runScript(store, 'vacuum; pragma wal_checkpoint(truncate)').catch(ignoreCannotWrite);
}

/** Kysely's own migrator is passed over because on SQLite it takes no lock and opens no transaction. */
function applyMigrations(store: Store): Promise<number> {
  return inTransaction(store, async (tx) => {
    await tx.db.schema
      .createTable('schema_migrations')
      .ifNotExists()
      .addColumn('version', 'integer', (column) => column.primaryKey())
      .execute();
    const applied = await tx.db.selectFrom('schema_migrations').select('version').execute();
    const current = Math.max(0, ...applied.map(({ version }) => version));
    if (current > MIGRATIONS.length) {
      throw new EnglishRefusal(
        `This database was written by a newer version of Ringi (schema ${current}; this one knows up to ${MIGRATIONS.length}). Upgrade Ringi to open it.`,
      );
    }
    for (const [index, steps] of MIGRATIONS.entries()) {
      if (index < current) continue;
      for (const step of steps) await step(tx);
      await tx.db
        .insertInto('schema_migrations')
        .values({ version: index + 1 })
        .execute();
    }
    return current;
  });
}
