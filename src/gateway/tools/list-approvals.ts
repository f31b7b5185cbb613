import { z } from 'zod';
import { APPROVAL_STATES } from '../../approvals/fields-for-apps.ts';
import * as requests from '../../approvals/requests.ts';
import { pageResult } from '../../base/result-size.ts';
import { READS_ONLY } from '../../guard/definitions.ts';
import { adminPaths } from '../../web/paths.ts';
import { type CallInput, summaryOf } from '../calls/held-call.ts';
import { defineTool } from './context.ts';

export const listApprovals = defineTool({
  name: 'list_approvals',
  title: 'List your held calls',
  description:
    'Returns `approvals`, the latest first, and `next_cursor`: the calls that were held for the user whom you act for, from any of their apps. Use it to find one whose approval_id you no longer have. For its result and comments, use get_approval.',
  input: z.strictObject({
    state: z
      .enum(APPROVAL_STATES)
      .optional()
      .describe('Only the calls in this state: pending, approved, rejected, superseded or expired.'),
    cursor: z.string().optional().describe('next_cursor from the previous page.'),
  }),
  hints: READS_ONLY,
  async run(given, { gateway, agent, origin }) {
    const page = await requests.listApprovals(gateway, agent, { ...given, isOwn: true });
    return pageResult('approvals', page, ({ id, state, outcome, input, created_at }) => ({
      approval_id: id,
      state,
      ...(outcome && { outcome }),
      server: (input as CallInput).server,
      tool: (input as CallInput).tool,
      summary: summaryOf(input as CallInput),
      created_at,
      review_url: origin + adminPaths.review(id),
    }));
  },
});
