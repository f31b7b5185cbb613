import type { CallToolResult } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { listThreads } from '../../approvals/comments/comments.ts';
import { pageOfThreads, stepFields, threadFields } from '../../approvals/fields-for-apps.ts';
import { getProgress } from '../../approvals/requests.ts';
import { pageResult } from '../../base/result-size.ts';
import { base64Of } from '../../client/content-blocks.ts';
import { READS_ONLY } from '../../guard/definitions.ts';
import { ATTACHED } from '../../guard/tools/zod-tools.ts';
import { awaitCall, collect } from '../calls/collecting.ts';
import { describeStatus, statusFields } from './call-status.ts';
import { defineTool } from './context.ts';

/** Longer base64 would only fill a model's context. */
const MAX_INLINE_DATA = 4000;

function withoutLongData(result: CallToolResult): object {
  const content = result.content.map((block) =>
    (base64Of(block)?.length ?? 0) > MAX_INLINE_DATA ? { type: block.type, attached: true } : block,
  );
  return { ...result, content };
}

export const getApproval = defineTool({
  name: 'get_approval',
  title: 'Check a held call',
  description:
    "Returns what became of a call that was held for approval: its `state` (pending, approved, rejected, superseded or expired), the reviewer's `note`, its `steps` (who has stamped, and who is next) and the reviewers' `comments`. An approved call has an `outcome` (running, succeeded, failed or unknown) and, once it has run, the tool's own `result`. Use it after you have given the user the review_url. It cannot approve anything. People may take hours, so do not keep calling it.",
  input: z.strictObject({
    approval_id: z.string().describe("From the held call's answer, or from list_approvals."),
    // Most clients give up on a call after 60 seconds.
    wait_seconds: z
      .number()
      .min(0)
      .max(50)
      .optional()
      .describe('How long to wait for the decision and the result: 0 to 50. Default: 0.'),
    cursor: z.string().optional().describe('next_cursor from the previous page of comments.'),
  }),
  hints: READS_ONLY,
  async run({ approval_id, wait_seconds: seconds = 0, cursor }, context, signal) {
    const { gateway, agent, origin, closing } = context;
    const call = await awaitCall(gateway, agent, approval_id, { seconds, stops: [signal, closing] });
    const { approval, input } = call;
    const steps = stepFields(await getProgress(gateway, agent, approval), approval.state === 'pending');
    const comments = await pageOfThreads(approval, await listThreads(gateway, agent, approval), cursor);
    // An app that has gone away has collected nothing.
    signal.throwIfAborted();
    const result = await collect(gateway, agent, call);
    return {
      ...statusFields(call, origin),
      server: input.server,
      tool: input.tool,
      ...(approval.reason && { reason: approval.reason }),
      note: approval.note,
      message: await describeStatus(call, context, result !== undefined),
      ...(result && { result: withoutLongData(result) }),
      steps,
      ...pageResult('comments', comments, (thread) => threadFields(thread)),
      [ATTACHED]: result?.content.filter((block) => base64Of(block) !== undefined),
    };
  },
});
