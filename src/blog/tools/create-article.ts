import { z } from 'zod';
import { inEnglish } from '../../base/message.ts';
import * as drafts from '../articles/drafts.ts';
import { ADDS, contentFields, defineTool } from './context.ts';
import { findingFields } from './findings.ts';
import { articleFields } from './results.ts';

export const createArticle = defineTool({
  name: 'create_article',
  title: 'Create a draft',
  description:
    'Saves a new article as a draft, which readers cannot see. Read get_markdown_guide first. Returns the article, `warnings` to act on, and house-style `findings`, which never block. Its `url` works only once it is published; `preview_url` works now, for a signed-in person. Without a slug, one is made from the title. To change an existing article, use update_article.',
  input: z.strictObject({
    ...contentFields.shape,
    kind: z
      .enum(['article', 'page'])
      .optional()
      .describe(
        'page for a fixed page such as About, which is in no list or feed. It cannot be changed later. Default: article.',
      ),
    idempotency_key: z
      .string()
      .max(200)
      .optional()
      .describe('Any unique text, at most 200 characters. Repeating the call with it makes no second draft.'),
  }),
  hints: ADDS,
  async run(input, context) {
    const { blog, agent, origin } = context;
    const { article, revision, warnings } = await drafts.createArticle(blog, agent, input);
    return {
      ...articleFields(article, origin, revision),
      warnings: warnings.map(inEnglish),
      ...(await findingFields(context, undefined, revision)),
    };
  },
});
