import { z } from 'zod';
import { inEnglish } from '../../base/message.ts';
import * as drafts from '../articles/drafts.ts';
import { fixLive, type SavedFix } from '../articles/fixes/fixing.ts';
import { ADDS, articleId, contentFields, defineTool, positiveInteger } from './context.ts';
import { findingFields } from './findings.ts';
import { articleFields } from './results.ts';

export const updateArticle = defineTool({
  name: 'update_article',
  title: 'Edit an article',
  description:
    'Saves a new revision; earlier ones are kept, and fields that you leave out stay as they are. Readers see no change until a person approves publish_article for the `revision` that it returns. Without `on`, a pending request to publish or delete is superseded. Prefer edits to body, which replaces the whole text. Returns the article, `warnings` to act on, and `findings`, changed lines first.',
  input: z.strictObject({
    id: articleId,
    base_revision: positiveInteger.describe(
      'The revision that you read. Refused unless it is still the newest. With on: live, the live one or your fix.',
    ),
    on: z
      .enum(['newest', 'live'])
      .optional()
      .describe(
        'live: change what readers have, keeping your earlier fixes. Unfinished work gets the change too, and stays unpublished. Default: newest.',
      ),
    ...contentFields.partial().shape,
    edits: z
      .array(
        z.strictObject({
          old_text: z.string().min(1).describe('Literal text, not empty, that occurs exactly once in the body.'),
          new_text: z.string().describe('Literal text to put in its place.'),
          replace_all: z
            .boolean()
            .optional()
            .describe('true if old_text may occur many times, to replace each, in code too.'),
        }),
      )
      .min(1)
      .max(100)
      .optional()
      .describe('In place of body: 1 to 100 replacements, applied in order. If one fails, none is applied.'),
  }),
  // Sent twice, the second call is refused for its base_revision, or with `on` finds its change made.
  hints: { ...ADDS, idempotent: true },
  async run({ on, ...update }, context) {
    const { blog, agent, origin } = context;
    const fix = on === 'live' ? await fixLive(blog, agent, update) : undefined;
    const { article, revision, base, warnings } = fix ?? (await drafts.updateArticle(blog, agent, update));
    return {
      ...articleFields(article, origin, revision),
      ...(fix && fixFields(fix)),
      warnings: warnings.map(inEnglish),
      ...(await findingFields(context, base, revision, { listsUnchanged: !fix })),
    };
  },
});

function fixFields({ article, revision, text, scheduledFix, hasUnfinishedWork }: SavedFix): object {
  if (revision.number === article[`${text}_revision`]) return {};
  const { id, newest_revision } = article;
  const fixes = scheduledFix ? [revision.number, scheduledFix] : [revision.number];
  // publish_article would put a scheduled text live at once.
  const keepsSchedule = scheduledFix || text === 'scheduled';
  const sentences = [
    `Revision ${revision.number} is the ${text} text with this change.`,
    scheduledFix && `Revision ${scheduledFix} is the scheduled text with it.`,
    hasUnfinishedWork &&
      `The newest revision, ${newest_revision}, has other unpublished work too; do not publish that for this.`,
    keepsSchedule
      ? `Ask with publish_articles, which keeps the schedule: ${JSON.stringify(fixes.map((number) => ({ id, revision: number })))}`
      : `Ask for revision ${revision.number} with publish_article, or with publish_articles beside other articles.`,
  ];
  return { newest_revision, message: sentences.filter(Boolean).join(' ') };
}
