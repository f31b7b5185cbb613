// The parts of a review of many articles that run on a worker thread.

import type { Content } from '../../articles/content.ts';
import type { Facts } from '../../markdown/facts.ts';
import { readMarkdown } from '../../markdown/render.ts';
import { findPlainLines, type PlainLine, WORDED_FIELDS } from './plain-lines.ts';

export type Worded = Pick<Content, (typeof WORDED_FIELDS)[number]>;

/** `before` has its public Markdown already. The new body is only parsed, which is much quicker than rendering it. */
export function compareWording(
  before: Worded,
  revision: Worded,
  origins: string[],
): { markdown: string; facts: Facts; plainLines: PlainLine[] } {
  const { markdown, facts } = readMarkdown(revision.body, origins);
  const after = { ...revision, body: markdown };
  const plainLines = WORDED_FIELDS.flatMap((field) => findPlainLines(field, before[field], after[field]));
  return { markdown, facts, plainLines };
}
