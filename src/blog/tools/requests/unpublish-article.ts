import { z } from 'zod';
import { askToUnpublish } from '../../publishing/requests/asking.ts';
import { ASKS, articleId, defineTool, note } from '../context.ts';
import { approvalResult } from './approval-result.ts';

export const unpublishArticle = defineTool({
  name: 'unpublish_article',
  title: 'Ask to unpublish',
  description:
    'Asks a person to turn a published or scheduled article back into a draft. It changes nothing by itself: it returns a pending approval, and you give the user its `review_url`. It is not needed for editing: readers keep the live revision while you edit.',
  input: z.strictObject({ id: articleId, note }),
  hints: ASKS,
  run: async (input, context) => approvalResult(await askToUnpublish(context.blog, context.agent, input), context),
});
