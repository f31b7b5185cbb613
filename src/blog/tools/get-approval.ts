import { z } from 'zod';
import { awaitDecision } from '../../approvals/requests.ts';
import { READS_ONLY } from '../../guard/definitions.ts';
import { approvalResult } from './approval-result.ts';
import { defineTool } from './context.ts';

export const getApproval = defineTool({
  name: 'get_approval',
  title: 'Check an approval',
  description:
    "Returns an approval: its `state` (pending, approved, rejected, superseded or expired) and the reviewer's `note`. An approved request to publish also has an `outcome`: published, scheduled, cancelled or replaced. Use it after you have given the user the review_url. It cannot approve anything. People may take days, so do not keep calling it.",
  input: z.strictObject({
    approval_id: z.string().describe('From publish_article, unpublish_article or delete_article.'),
    // Most clients give up on a call after 60 seconds.
    wait_seconds: z
      .number()
      .min(0)
      .max(50)
      .optional()
      .describe('How long to wait for a decision: 0 to 50. Default: 0.'),
  }),
  hints: READS_ONLY,
  async run({ approval_id, wait_seconds = 0 }, context, signal) {
    const { blog, agent, closing } = context;
    return approvalResult(await awaitDecision(blog, agent, approval_id, wait_seconds, [signal, closing]), context);
  },
});
