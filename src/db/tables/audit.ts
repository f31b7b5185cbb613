import type { Generated } from 'kysely';
import type { Instant } from '../../base/time.ts';

export interface AuditTables {
  audit: {
    id: Generated<number>;
    at: Instant;
    actor: 'person' | 'agent' | 'operator' | 'schedule';
    admin_id: string | null;
    /** As it was at the time. */
    admin_name: string | null;
    token_id: number | null;
    action: string;
    article_id: number | null;
    /** A JSON object. */
    detail: string;
  };
}
