import { z } from 'zod';
import { inEnglish } from '../../base/message.ts';
import * as drafts from '../articles/drafts.ts';
import { ADDS, articleId, contentFields, defineTool, positiveInteger } from './context.ts';
import { articleFields } from './results.ts';

export const updateArticle = defineTool({
  name: 'update_article',
  title: 'Edit an article',
  description:
    'Saves a new revision; earlier ones are kept, and fields that you leave out stay as they are. Readers see no change until a person approves publish_article for the new revision, and a pending request to publish or delete is superseded. Prefer edits to body, which replaces the whole text. Returns the article and `warnings` to act on.',
  input: z.strictObject({
    id: articleId,
    base_revision: positiveInteger.describe('The revision that you read. Refused unless it is still the newest.'),
    ...contentFields.partial().shape,
    edits: z
      .array(
        z.strictObject({
          old_text: z.string().min(1).describe('Literal text, not empty, that occurs exactly once in the body.'),
          new_text: z.string().describe('Literal text to put in its place.'),
        }),
      )
      .min(1)
      .max(100)
      .optional()
      .describe('In place of body: 1 to 100 replacements, applied in order. If one fails, none is applied.'),
  }),
  // Sent twice, the second call is refused for its base_revision.
  hints: { ...ADDS, idempotent: true },
  async run(input, { blog, agent, origin }) {
    const { article, revision, warnings } = await drafts.updateArticle(blog, agent, input);
    return { ...articleFields(article, origin, revision), warnings: warnings.map(inEnglish) };
  },
});
