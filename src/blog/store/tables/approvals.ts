import type { Generated } from 'kysely';
import type { Instant } from './instant.ts';

export type ApprovalAction = 'publish' | 'unpublish' | 'delete';
export type ApprovalState = 'pending' | 'approved' | 'rejected' | 'superseded' | 'expired';

export interface ApprovalTables {
  approvals: {
    position: Generated<number>;
    id: string;
    article_id: number;
    action: ApprovalAction;
    revision: number | null;
    publish_at: Instant | null;
    /** Expiry is worked out on reading, so that it needs no timer. */
    state: Exclude<ApprovalState, 'expired'>;
    note: string | null;
    admin_id: string;
    token_id: number;
    created_at: Instant;
    expires_at: Instant;
    decided_by: string | null;
    decided_at: Instant | null;
    /** The revision with the reviewer's own fix, which was published in place of the one that was asked for. */
    fixed_revision: number | null;
    /** When the webhook is to be tried next. */
    announce_at: Instant | null;
  };
}
