import { z } from 'zod';
import { awaitDecision } from '../../../approvals/requests.ts';
import { RESULT_CHARACTERS } from '../../../base/result-size.ts';
import { READS_ONLY } from '../../../guard/definitions.ts';
import { withArticleKinds } from '../../publishing/requests/article-requests.ts';
import { cursor, defineTool } from '../context.ts';
import { approvalResult } from './approval-result.ts';
import { entryFields } from './batch-entries.ts';
import { commentsResult } from './comment-results.ts';

export const getApproval = defineTool({
  name: 'get_approval',
  title: 'Check an approval',
  description:
    "Returns an approval: its `state` (pending, approved, rejected, superseded or expired), the reviewer's `note`, its `steps` (who has stamped, and who is next) and the reviewers' `comments`. A comment's `line` counts from 1 in the body of `lines_of_revision`, and `quote` is the text that it is about; `gone` says that this text has been changed or removed since. While `next_cursor` is not null, there are more comments. An approved request to publish also has an `outcome`: published, scheduled, cancelled or replaced. Use it after you have given the user the review_url. It cannot approve anything. People may take days, so do not keep calling it.",
  input: z.strictObject({
    approval_id: z.string().describe('From a request, or from list_approvals.'),
    // Most clients give up on a call after 60 seconds.
    wait_seconds: z
      .number()
      .min(0)
      .max(50)
      .optional()
      .describe('How long to wait for a decision: 0 to 50. Default: 0.'),
    cursor,
  }),
  hints: READS_ONLY,
  async run({ approval_id, wait_seconds = 0, cursor }, context, signal) {
    const { blog, agent, closing } = context;
    const approval = await awaitDecision(withArticleKinds(blog), agent, approval_id, wait_seconds, [signal, closing]);
    const articles = await entryFields(approval, context);
    const fields = { ...(await approvalResult(approval, context)), ...(articles.length > 0 && { articles }) };
    const room = RESULT_CHARACTERS - 200 - JSON.stringify(fields).length;
    return { ...fields, ...(await commentsResult(approval, context, { cursor, room })) };
  },
});
