// Makes a fix of one revision in another, which may have been rewritten around it.

import { unitsOf } from '../../../base/difference.ts';
import { Refusal } from '../../../base/refusal.ts';
import { withLineFeeds } from '../../../base/text.ts';
import type { Content } from '../content.ts';
import { applyEdits, type Edit } from './edits.ts';
import { withLineEndingsOf } from './line-endings.ts';
import { mergeContent } from './merge.ts';
import { mergeLines } from './merge-lines.ts';

export interface CarriedFix {
  content: Content;
  /** False if the other revision has changed some of the very words that were fixed. Those stay as it has them. */
  isComplete: boolean;
}

/** In prose a line is a paragraph, so two changes to one line are usually to different words. */
function mergeWords(base: string, other: string, fixed: string): { text: string; isComplete: boolean } {
  const parts = mergeLines(unitsOf(base), unitsOf(other), unitsOf(fixed));
  return {
    text: parts.flatMap((part) => (Array.isArray(part) ? part : part.mine)).join(''),
    isComplete: parts.every((part) => Array.isArray(part)),
  };
}

function mergeBodies(...bodies: [base: string, other: string, fixed: string]): { text: string; isComplete: boolean } {
  const [base = [], other = [], fixed = []] = bodies.map((body) => withLineFeeds(body).split('\n'));
  let isComplete = true;
  const lines = mergeLines(base, other, fixed, (region) => {
    const merged = mergeWords(region.base.join('\n'), region.mine.join('\n'), region.theirs.join('\n'));
    isComplete &&= merged.isComplete;
    return merged.isComplete ? merged.text.split('\n') : region.mine;
  });
  return { text: withLineEndingsOf(bodies[1], lines.flat().join('\n')), isComplete };
}

/** Edits find their text even in a paragraph that was moved, which a merge takes for one that was deleted. */
function editedBody(body: string, edits: Edit[]): string | undefined {
  try {
    return applyEdits(body, edits).body;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

export function carryFix(base: Content, fixed: Content, other: Content, edits: Edit[] = []): CarriedFix {
  const withoutBody = (content: Content): Content => ({ ...content, body: '' });
  const { content, overlaps } = mergeContent(withoutBody(base), withoutBody(other), withoutBody(fixed));
  let isComplete = true;
  for (const { field } of overlaps) {
    const merged =
      field === 'title' || field === 'summary' ? mergeWords(base[field], other[field], fixed[field]) : undefined;
    if (merged?.isComplete) Object.assign(content, { [field]: merged.text });
    else isComplete = false;
  }

  const merged = mergeBodies(base.body, other.body, fixed.body);
  // Only the edits can tell which new text has the word that is replaced everywhere.
  const needsEdits = edits.length > 0 && (!merged.isComplete || edits.some(({ replace_all }) => replace_all));
  const edited = needsEdits ? editedBody(other.body, edits) : undefined;
  return {
    content: { ...content, body: edited ?? merged.text },
    isComplete: isComplete && (edited !== undefined || merged.isComplete),
  };
}
