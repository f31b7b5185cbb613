import type { Instant } from '../../base/time.ts';

/**
 * `held` until its request is approved, and for good if it never is. `queued` waits for a process to run it. `sent` is
 * stored before the call leaves, and no stage but `ended` follows it. `unsent` waits for a person to try again.
 */
export type CallStage = 'held' | 'queued' | 'sent' | 'unsent' | 'ended';

export interface GatewayTables {
  /** The instructions and tools that are accepted for a server, as JSON. `version` is their hash. */
  pins: { server: string; version: string; definitions: string };
  /** What a request for a tool call has beside its row in `approvals`. */
  calls: {
    approval_id: string;
    /** JSON: the tool as it was when the call was held. */
    definition: string;
    stage: CallStage;
    changed_at: Instant;
    /** The attempt that has taken the call, which it keeps for as long as it renews the lease. */
    runner: string | null;
    lease_until: Instant | null;
    /** A JSON message that says why there is no result. */
    problem: string | null;
    /** When one of the asker's apps was first told how it ended. */
    collected_at: Instant | null;
  };
  call_results: { approval_id: string; created_at: Instant; result: string };
}
