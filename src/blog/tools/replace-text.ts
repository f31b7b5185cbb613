import { z } from 'zod';
import * as replacing from '../articles/replacing/replacing.ts';
import { ADDS, defineTool, positiveInteger } from './context.ts';
import { replaceResult } from './replace-result.ts';

const { MAX_ARTICLES } = replacing;

export const replaceText = defineTool({
  name: 'replace_text',
  title: 'Replace a text in many articles',
  description: `Replaces plain text, in exact case, in the title, summary and body of up to ${MAX_ARTICLES} articles, all or none. It needs no guide, search or reading first: start with dry_run, which lists the longer words that contain a match. It leaves code, URLs, markup and text that already reads new_text, and says what it \`left\`. Readers see no change until a person approves publish_articles for the \`articles\` that it returns.`,
  input: z.strictObject({
    old_text: z.string().min(1).describe('1 to 1,000 characters.'),
    new_text: z.string().describe('Up to 1,000 characters.'),
    ids: z.array(positiveInteger).min(1).max(MAX_ARTICLES).optional().describe('Default: all outside the trash.'),
    on: z
      .enum(['newest', 'live'])
      .optional()
      .describe(
        'live: fix live and scheduled texts, so that publishing takes no unfinished work along. Default: newest, drafts too.',
      ),
    topic: z.boolean().optional().describe('true renames or merges the topic old_text instead.'),
    dry_run: z.boolean().optional().describe('true saves nothing.'),
    include: z
      .array(z.enum(['code', 'urls', 'markup']))
      .optional()
      .describe('Replace there too.'),
    except: z
      .array(z.string())
      .max(100)
      .optional()
      .describe('Up to 100 longer words to leave, such as JavaScript for Java.'),
  }),
  hints: { ...ADDS, idempotent: true },
  run: async (input, { blog, agent, origin }) =>
    replaceResult(input, await replacing.replaceText(blog, agent, input, origin)),
});
