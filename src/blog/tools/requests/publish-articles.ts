import { z } from 'zod';
import { askToPublishAll } from '../../publishing/batches/asking.ts';
import { ASKS, defineTool, note, positiveInteger } from '../context.ts';
import { approvalResult } from './approval-result.ts';

/** A live and a scheduled revision of as many articles as replace_text changes. */
const MAX_ENTRIES = 400;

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
      .max(MAX_ENTRIES)
      .describe(`1 to ${MAX_ENTRIES} revisions, such as the articles that replace_text returned.`),
    note,
  }),
  hints: ASKS,
  run: async (input, context) => approvalResult(await askToPublishAll(context.blog, context.agent, input), context),
});
