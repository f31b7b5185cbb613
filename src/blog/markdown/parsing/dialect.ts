import type { MarkdownIt } from 'markdown-it';
import footnote from 'markdown-it-footnote';
import { alerts } from '../rules/alerts.ts';
import { cards } from '../rules/cards.ts';
import { containers } from '../rules/containers.ts';
import { fences } from '../rules/fences.ts';
import { headings } from '../rules/headings.ts';
import { images } from '../rules/images.ts';
import { bareUrls, embeds, emoji, lineBreakTag, taskLists } from '../rules/inline.ts';
import { math } from '../rules/math.ts';
import { tables } from '../rules/tables.ts';
import { createParser } from './parser.ts';

export function createDialect(): MarkdownIt {
  const markdown = createParser();
  for (const add of [
    footnote,
    alerts,
    containers,
    headings,
    fences,
    math,
    taskLists,
    lineBreakTag,
    images,
    emoji,
    embeds,
    bareUrls,
    cards,
    tables,
  ])
    add(markdown);
  return markdown;
}

/** Shared, so whatever changes a rule needs a dialect of its own. */
export const dialect = createDialect();
