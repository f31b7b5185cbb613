import type { Child } from 'hono/jsx';
import type { Approval } from '../../approvals/requests.ts';
import type { AdminContext } from '../layout/context.ts';
import type { PageOptions } from '../layout/page.tsx';

export interface RequestPage<Fix = unknown> {
  c: AdminContext;
  approval: Approval;
  /** What a reviewer sent with a decision that was refused. */
  typed?: { note: string; fix: Fix | undefined };
}

/** The part of a request's page that depends on its kind. A kind without one gets `INPUT_VIEW`. */
export interface RequestView<Fix = unknown> {
  /** The body has a `DecisionForm` while the request is pending, and its `Outcome` afterwards. */
  show(page: RequestPage<Fix>): Promise<{ body: Child; links?: Child; previews?: PageOptions['previews'] }>;
  /** The fix in a decision's form, unless that changes nothing. */
  readFix?(c: AdminContext, approval: Approval): Promise<Fix | undefined>;
}

/** By the name of their kind. */
export type RequestViews = Partial<Record<string, RequestView>>;
