import { z } from 'zod';
import { LIMITS } from '../../limits.ts';
import { askToPublishAll } from '../../publishing/batches/asking.ts';
import { ASKS, defineTool, note, positiveInteger } from '../context.ts';
import { approvalResult } from './approval-result.ts';

export const publishArticles = defineTool({
  name: 'publish_articles',
  title: 'Ask to publish many',
  description:
    'Like publish_article, but one request for many articles, which go live together. A reviewer may leave some out. A fix of a scheduled text keeps its time. Give the user the `review_url`.',
  input: z.strictObject({
    // Not strict, so that the entries of replace_text can be passed as they are.
    articles: z
      .array(z.object({ id: positiveInteger, revision: positiveInteger }))
      .min(1)
      .max(LIMITS.batchSize)
      .describe(`1 to ${LIMITS.batchSize} revisions, such as the articles that replace_text returned.`),
    note,
  }),
  hints: ASKS,
  run: async (input, context) => approvalResult(await askToPublishAll(context.blog, context.agent, input), context),
});
