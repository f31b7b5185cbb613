import { z } from 'zod';
import * as replacing from '../articles/replacing/replacing.ts';
import { ADDS, defineTool, positiveInteger, type ToolContext } from './context.ts';
import { findingFields } from './findings.ts';
import { replaceResult } from './replace-result.ts';

const { MAX_ARTICLES } = replacing;

/** Once, and not in each article: it is the only text that the call writes. A line in it would mislead. */
async function findingsOn(context: ToolContext, { new_text, topic }: replacing.ReplaceInput): Promise<object[]> {
  if (topic) return [];
  const { findings } = await findingFields(context, undefined, { title: '', summary: '', body: new_text });
  return (findings as { line?: number; lines?: number[] }[]).map(({ line: _line, lines: _lines, ...rest }) => rest);
}

export const replaceText = defineTool({
  name: 'replace_text',
  title: 'Replace a text in many articles',
  description: `Replaces plain text, in exact case, in the title, summary and body of up to ${MAX_ARTICLES} articles, all or none. It needs no guide, search or reading first: start with dry_run, which lists the longer words that contain a match. It leaves code, URLs, paths, markup and text that already reads new_text, and says what it \`left\`. Readers see no change until a person approves publish_articles for the \`articles\` that it returns.`,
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
  hints: ADDS,
  async run(input, context) {
    const replaced = await replacing.replaceText(context.blog, context.agent, input, context.origin);
    return replaceResult(input, replaced, await findingsOn(context, input));
  },
});
