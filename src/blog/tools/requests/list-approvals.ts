import { z } from 'zod';
import { APPROVAL_STATES } from '../../../approvals/fields-for-apps.ts';
import * as requests from '../../../approvals/requests.ts';
import { pageResult } from '../../../base/result-size.ts';
import { READS_ONLY } from '../../../guard/definitions.ts';
import { withArticleKinds } from '../../publishing/requests/article-requests.ts';
import { cursor, defineTool } from '../context.ts';
import { requestFields, reviewFields } from './approval-result.ts';

export const listApprovals = defineTool({
  name: 'list_approvals',
  title: 'List your approvals',
  description:
    'Returns `approvals`, the latest first, and `next_cursor`: the requests of the user whom you act for, made by hand or through any of their apps. Use it to find what reviewers have rejected or commented on, and nobody has asked for again or published since: those have `came_back`. `latest_approval_id` names a later round. For the comments themselves, use get_approval.',
  input: z.strictObject({
    state: z
      .enum(APPROVAL_STATES)
      .optional()
      .describe('Only those that are pending, approved, rejected, superseded or expired. Default: all.'),
    cursor,
  }),
  hints: READS_ONLY,
  async run(input, context) {
    const { blog, agent, origin } = context;
    const page = await requests.listApprovals(withArticleKinds(blog), agent, { ...input, isOwn: true });
    const reviews = await reviewFields(page.items, context);
    return pageResult('approvals', page, (approval) => ({
      ...requestFields(approval, origin),
      title: approval.title,
      created_at: approval.created_at,
      ...reviews[page.items.indexOf(approval)],
    }));
  },
});
