import type { Generated } from 'kysely';
import type { Instant } from '../../base/time.ts';

export type ApprovalState = 'pending' | 'approved' | 'rejected' | 'superseded' | 'expired';

/** Why a stamp no longer counts. */
export type ClearedReason = 'route_changed' | 'subject_changed' | 'access_changed';

export type RequestEvent =
  | 'asked'
  | 'fixed'
  | 'stamped'
  | 'reopened'
  | 'commented'
  | 'approved'
  | 'rejected'
  | 'withdrawn'
  | 'failed'
  | 'unknown';

export interface ApprovalTables {
  approvals: {
    position: Generated<number>;
    id: string;
    kind: string;
    /** What it is about, such as `article:12`. No foreign key: a request stays when its subject is erased. */
    subject: string;
    /** JSON, which only the kind understands. It never changes. */
    input: string;
    /** The input with the reviewer's own fix. An approval carries this out in place of what was asked for. */
    fixed_input: string | null;
    /** The subject's name when the request was made. */
    title: string;
    /** The same for requests that ask for the same thing, even of another subject. */
    fingerprint: string | null;
    /** One that is stored as pending is expired too, from `expires_at` on. */
    state: ApprovalState;
    /** JSON. It follows the kind's route for as long as the request is pending. */
    route: string;
    /** The id of the earliest request for this kind and subject since a review last concluded. It may be its own. */
    first_round: string;
    /** Of whoever decided. */
    note: string | null;
    asker_note: string | null;
    admin_id: string;
    /** Null if the person asked by hand. */
    token_id: number | null;
    /** A JSON array of the reviewers whose fixes are in the input. They count as its askers too. */
    fixer_ids: string;
    /** A JSON array of the other people who asked for the same while it was pending. */
    co_asker_ids: string;
    /** When the review that it is a round of came to its goal, by an approval or in another way. */
    concluded_at: Instant | null;
    created_at: Instant;
    expires_at: Instant;
    decided_by: string | null;
    decided_at: Instant | null;
    /** Why it was superseded. */
    reason: string | null;
    /** What became of it after it was approved, in its kind's words, and when. */
    outcome: string | null;
    outcome_at: Instant | null;
  };
  /** Those that are not cleared fill a request's steps from the first on. */
  stamps: {
    position: Generated<number>;
    approval_id: string;
    /** From 0. */
    step: number;
    admin_id: string;
    note: string | null;
    created_at: Instant;
    cleared_at: Instant | null;
    cleared_reason: ClearedReason | null;
  };
  /** Who has been shown a pending request, and what its page said of the subject. */
  request_views: { approval_id: string; admin_id: string; seen: string; viewed_at: Instant };
  comments: {
    position: Generated<number>;
    id: string;
    approval_id: string;
    /** The comment that this one answers, or else its own id. */
    thread_id: string;
    admin_id: string;
    token_id: number | null;
    text: string;
    quote: string | null;
    /** JSON, which only the kind understands: where the quotation stood. */
    anchor: string | null;
    created_at: Instant;
    resolved_by: string | null;
    resolved_at: Instant | null;
  };
  /** What the webhook has yet to be told. */
  notifications: {
    id: Generated<number>;
    approval_id: string;
    event: RequestEvent;
    admin_id: string;
    token_id: number | null;
    /** How many stamps the request had then. */
    step: number;
    created_at: Instant;
    send_at: Instant;
  };
}
