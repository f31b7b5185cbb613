import type { Child } from 'hono/jsx';
import type { Thread } from '../../approvals/comments/comments.ts';
import type { Approval, RequestProgress } from '../../approvals/requests.ts';
import type { AdminContext } from '../layout/context.ts';
import type { PageOptions } from '../layout/page.tsx';
import type { Success } from '../layout/success-notice.tsx';

export interface RequestPage<Fix = unknown> {
  c: AdminContext;
  approval: Approval;
  progress: RequestProgress;
  /** The comments on it and on its earlier rounds. */
  threads: Thread[];
  /** What a reviewer sent with a decision that was refused, or with an amendment. */
  typed?: {
    note: string;
    fix: Fix | undefined;
    /** A fix for an earlier round, which would undo a change that was made since. */
    outdatedFix?: Fix;
    /** It was typed on an earlier round's page. */
    isCarried?: boolean;
  };
}

export interface RequestBody {
  /** Has a `DecisionForm` while the request is pending, and its `Outcome` afterwards. Either way it has `Comments`. */
  body: Child;
  links?: Child;
  previews?: PageOptions['previews'];
  /** What the page says of the subject, if it shows all that approving would change. */
  seen?: string;
}

/** The part of a request's page that depends on its kind. A kind without one gets `INPUT_VIEW`. */
export interface RequestView<Fix = unknown> {
  show(page: RequestPage<Fix>): Promise<RequestBody>;
  /** The fix in a decision's form, unless that changes nothing. */
  readFix?(c: AdminContext, approval: Approval): Promise<Fix | undefined>;
  /** Its fix chooses among what was asked for and writes nothing new, so Approve sends it along. */
  isFixAChoice?: boolean;
  /** Changes the subject without a decision. The review then goes on with a new request. */
  amend?(c: AdminContext, approval: Approval): Promise<Success>;
  /** A fix for one round as it reads in a later one, unless that changed the same part. */
  moveFix?(c: AdminContext, fix: Fix, earlier: Approval, later: Approval): Promise<Fix | undefined>;
  /** For a kind that is carried out after its approval: waits a moment for that, so that the next page can show it. */
  awaitOutcome?(c: AdminContext, approval: Approval): Promise<void>;
  /** For such a kind: tries again what could not be started, or gives it up. */
  retry?(c: AdminContext, approval: Approval): Promise<void>;
  /** What a new comment points at, if anything. */
  readPointer?(c: AdminContext): Promise<unknown>;
}

/** By the name of their kind. */
export type RequestViews = Partial<Record<string, RequestView>>;
