import type { AccountTables } from './tables/accounts.ts';
import type { ApprovalTables } from './tables/approvals.ts';
import type { ArticleTables } from './tables/articles.ts';
import type { AuditTables } from './tables/audit.ts';
import type { DerivedTables } from './tables/derived.ts';
import type { GatewayTables } from './tables/gateway.ts';
import type { ImageTables } from './tables/images.ts';

export interface Tables
  extends AccountTables,
    ApprovalTables,
    ArticleTables,
    AuditTables,
    DerivedTables,
    GatewayTables,
    ImageTables {
  schema_migrations: { version: number };
  settings: { name: string; value: string };
}
