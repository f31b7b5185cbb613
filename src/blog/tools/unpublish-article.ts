import { z } from 'zod';
import { askToUnpublish } from '../core/approvals.ts';
import { ASKS, articleId, defineTool } from './context.ts';
import { approvalResult } from './results.ts';

export const unpublishArticle = defineTool({
  name: 'unpublish_article',
  title: 'Ask to unpublish',
  description:
    'Asks a person to turn a published or scheduled article back into a draft. It changes nothing by itself: it returns a pending approval, and you give the user its `review_url`. It is not needed for editing: readers keep the live revision while you edit.',
  input: z.strictObject({ id: articleId }),
  hints: ASKS,
  run: async ({ id }, { blog, agent, origin }) => approvalResult(await askToUnpublish(blog, agent, id), origin),
});
