import { z } from 'zod';
import * as comments from '../../approvals/comments/comments.ts';
import { defineTool } from './context.ts';

export const replyToComment = defineTool({
  name: 'reply_to_comment',
  title: 'Reply to a comment',
  description:
    "Answers a reviewer's comment on a held call, such as a question about why it is needed. Reviewers see the reply marked as an app's. It does not change the call: for other arguments, make a new call.",
  input: z.strictObject({
    comment_id: z.string().describe('The `id` of one of the `comments` that get_approval returned.'),
    text: z
      .string()
      .describe('Your answer, as plain text of at most 2,000 characters, in the language of the comment.'),
  }),
  hints: { readOnly: false, destructive: false, idempotent: true, openWorld: false },
  async run({ comment_id, text }, { gateway, agent }) {
    const { thread_id, approval_id } = await comments.replyToComment(gateway, agent, comment_id, text, { isOwn: true });
    return { comment_id: thread_id, approval_id, message: 'The reply is saved.' };
  },
});
