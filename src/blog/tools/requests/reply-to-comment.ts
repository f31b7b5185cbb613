import { z } from 'zod';
import * as comments from '../../../approvals/comments/comments.ts';
import { withArticleKinds } from '../../publishing/requests/article-requests.ts';
import { ADDS, defineTool } from '../context.ts';

export const replyToComment = defineTool({
  name: 'reply_to_comment',
  title: 'Reply to a comment',
  description:
    "Answers a reviewer's comment: say what you changed, or why you did not. Reviewers see the reply marked as an app's. It changes no text, for which there is update_article, and it does not resolve the comment: only a person does that.",
  input: z.strictObject({
    comment_id: z.string().describe("A comment's id, from get_approval."),
    text: z.string().describe("Plain text in the comment's language, at most 2,000 characters."),
  }),
  hints: { ...ADDS, idempotent: true },
  async run({ comment_id, text }, { blog, agent }) {
    const reply = await comments.replyToComment(withArticleKinds(blog), agent, comment_id, text);
    return {
      comment_id: reply.thread_id,
      approval_id: reply.approval_id,
      text: reply.text,
      message: 'The reply is saved. Only a person can resolve the comment.',
    };
  },
});
