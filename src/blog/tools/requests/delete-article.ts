import { z } from 'zod';
import { askToDelete } from '../../publishing/requests/asking.ts';
import { ASKS, articleId, defineTool, note } from '../context.ts';
import { approvalResult } from './approval-result.ts';

export const deleteArticle = defineTool({
  name: 'delete_article',
  title: 'Ask to delete',
  description:
    'Use this only when the user explicitly asks to delete this article, never to tidy up. It asks a person to move the article to the trash, and deletes nothing by itself: it returns a pending approval, and you give the user its `review_url`. To hide an article from readers, use unpublish_article.',
  input: z.strictObject({
    id: articleId,
    confirm_title: z.string().describe("The exact title of the article's newest revision."),
    note,
  }),
  // What it asks for is a removal, and a client should treat it with that care.
  hints: { ...ASKS, destructive: true },
  run: async (input, context) => approvalResult(await askToDelete(context.blog, context.agent, input), context),
});
