import type { Generated } from 'kysely';
import type { Instant } from '../../base/time.ts';

export type ApprovalState = 'pending' | 'approved' | 'rejected' | 'superseded' | 'expired';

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
    note: string | null;
    admin_id: string;
    token_id: number;
    created_at: Instant;
    expires_at: Instant;
    decided_by: string | null;
    decided_at: Instant | null;
    /** When the webhook is to be tried next. */
    announce_at: Instant | null;
    /** Why it was superseded. */
    reason: string | null;
    /** What became of it after it was approved, in its kind's words, and when. */
    outcome: string | null;
    outcome_at: Instant | null;
  };
}
