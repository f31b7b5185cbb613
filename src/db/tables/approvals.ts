import type { Generated } from 'kysely';
import type { Instant } from './instant.ts';

export type ApprovalAction = 'publish' | 'unpublish' | 'delete';
export type ApprovalState = 'pending' | 'approved' | 'rejected' | 'superseded' | 'expired';

/** Why a request was superseded. */
export type EndReason =
  'revised' | 'published' | 'unpublished' | 'trashed' | 'token_revoked' | 'app_disconnected' | 'admin_disabled';

/** What became of an approved request to publish. Only `scheduled` still changes. */
export type PublishOutcome = 'scheduled' | 'published' | 'cancelled' | 'replaced';

export interface ApprovalTables {
  approvals: {
    position: Generated<number>;
    id: string;
    /** No foreign key: a request is history, and stays when its article is erased. */
    article_id: number;
    action: ApprovalAction;
    revision: number | null;
    publish_at: Instant | null;
    /** One that is stored as pending is expired too, from `expires_at` on. */
    state: ApprovalState;
    note: string | null;
    admin_id: string;
    token_id: number;
    created_at: Instant;
    expires_at: Instant;
    decided_by: string | null;
    decided_at: Instant | null;
    /** The revision with the reviewer's own fix. An approval publishes it in place of the one that was asked for. */
    fixed_revision: number | null;
    /** When the webhook is to be tried next. */
    announce_at: Instant | null;
    /** Of the revision to publish; for the other actions, the title that readers knew, else the newest. */
    title: string;
    /** Of the body to publish, to know it again in another revision or article. */
    body_hash: string | null;
    reason: EndReason | null;
    outcome: PublishOutcome | null;
    /** The time of the schedule, or when the outcome came about. */
    outcome_at: Instant | null;
  };
}
