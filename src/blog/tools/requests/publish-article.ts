import { z } from 'zod';
import { askToPublish } from '../../publishing/requests/asking.ts';
import { ASKS, articleId, defineTool, note, positiveInteger } from '../context.ts';
import { approvalResult } from './approval-result.ts';

export const publishArticle = defineTool({
  name: 'publish_article',
  title: 'Ask to publish',
  description:
    'Asks people to publish one exact revision. It publishes nothing by itself: it returns a pending approval, and you give the user its `review_url`. Use it when the user wants the article to go live and you have finished editing, since a newer revision supersedes the request. Asking again gives the same approval. get_approval tells the outcome.',
  input: z.strictObject({
    id: articleId,
    revision: positiveInteger.describe('The revision to publish, usually the newest.'),
    publish_at: z
      .string()
      // Seconds are optional in ISO 8601, and models leave them out.
      .overwrite((time) => time.replace(/(T\d\d:\d\d)(?=Z|[+-])/, '$1:00'))
      .check(
        z.iso.datetime({
          offset: true,
          error: 'give a real date and time with its offset, as 2027-01-05T09:00:00+09:00',
        }),
      )
      // Stored times sort as text, which holds for years of four digits. An offset can lead past them.
      .refine((time) => !(new Date(time).getUTCFullYear() > 9999), 'give a time before the year 10000 in UTC')
      .optional()
      .describe('A future time in ISO 8601 with its offset, as 2027-01-05T09:00:00+09:00. Default: on approval.'),
    note,
  }),
  hints: ASKS,
  run: async (input, context) => approvalResult(await askToPublish(context.blog, context.agent, input), context),
});
