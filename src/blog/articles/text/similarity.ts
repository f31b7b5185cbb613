import { fold } from '../../../base/text.ts';
import { excerptOf, longestLineOf } from './lines.ts';

/** The start of a text tells enough, and keeps each comparison short. */
const MAX_LENGTH = 500;
const MAX_SOUGHT = 80;
/** Of the pairs of a text that is looked for. */
const MIN_SHARE_FOUND = 0.5;

/** Its pairs of characters, which stand in for words in any script. */
function pairsOf(text: string): Set<number> {
  const pairs = new Set<number>();
  for (let index = 1; index < text.length; index++)
    pairs.add((text.charCodeAt(index - 1) << 16) | text.charCodeAt(index));
  return pairs;
}

function countShared(one: Set<number>, other: Set<number>): number {
  let shared = 0;
  for (const pair of other) if (one.has(pair)) shared++;
  return shared;
}

/** Makes a measure from 0, for a text that shares no pair of characters with this one, to 1. */
export function similarityTo(text: string): (other: string) => number {
  const own = pairsOf(text.slice(0, MAX_LENGTH));
  return (other) => {
    if (other === text) return 1;
    const pairs = pairsOf(other.slice(0, MAX_LENGTH));
    return (2 * countShared(own, pairs)) / (own.size + pairs.size || 1);
  };
}

/** The line that has the most of the longest line of `wanted` close together, and that part of it. */
export function nearestPassage(lines: string[], wanted: string): { index: number; text: string } | undefined {
  const sought = longestLineOf(wanted).slice(0, MAX_SOUGHT);
  const pairs = pairsOf(fold(sought));
  let best = { shared: Math.max(1, pairs.size * MIN_SHARE_FOUND) - 0.5, index: -1, start: 0 };
  // Windows overlap, so that one of them holds the whole of a passage as long as the one sought.
  const step = Math.max(sought.length, 10);
  for (const [index, line] of lines.entries()) {
    for (let start = 0; start < line.length; start += step) {
      const shared = countShared(pairs, pairsOf(fold(line.slice(start, start + 2 * step))));
      if (shared > best.shared) best = { shared, index, start };
    }
  }
  const line = lines[best.index];
  if (line === undefined) return undefined;
  return { index: best.index, text: excerptOf(line, best.start, Math.min(line.length, best.start + 2 * step), 5) };
}
