import { withLineFeeds } from '../../../base/text.ts';
import type { Content } from '../content.ts';
import { topicSlug } from '../topic-names.ts';
import { withLineEndingsOf } from './line-endings.ts';
import { mergeLines, type Side } from './merge-lines.ts';

const LINE_FIELDS = ['title', 'slug', 'summary', 'cover_image'] as const;

/** A field, or some lines of the body, that both sides changed differently. */
export interface Overlap extends Record<Side, string> {
  /** The same whenever the same three texts are merged. */
  id: string;
  field: (typeof LINE_FIELDS)[number] | 'body';
  /** Where it starts in the merged body, from 1. */
  line?: number;
}

export interface Merged {
  content: Content;
  overlaps: Overlap[];
}

/** A topic goes if either side removed it, and comes if either added it. */
function mergeTopics(base: string[], mine: string[], theirs: string[]): string[] {
  if (JSON.stringify(mine) === JSON.stringify(base)) return theirs;
  const spellingIn = (names: string[], name: string): string | undefined =>
    names.find((other) => topicSlug(other) === topicSlug(name));
  const kept = mine.flatMap((name) => (base.includes(name) ? (spellingIn(theirs, name) ?? []) : name));
  return [...kept, ...theirs.filter((name) => !base.includes(name) && !spellingIn(mine, name))];
}

function linesOf({ body }: Content): string[] {
  return withLineFeeds(body).split('\n');
}

/** Both sides' changes to the base. An overlap gets my version, unless its id is in `takeTheirs`. */
export function mergeContent(base: Content, mine: Content, theirs: Content, takeTheirs: string[] = []): Merged {
  const taken = new Set(takeTheirs);
  const overlaps: Overlap[] = [];
  const content = { ...mine, topics: mergeTopics(base.topics, mine.topics, theirs.topics) };

  for (const field of LINE_FIELDS) {
    if (theirs[field] === base[field] || theirs[field] === mine[field]) continue;
    const isOverlap = mine[field] !== base[field];
    if (isOverlap) overlaps.push({ id: field, field, mine: mine[field] ?? '', theirs: theirs[field] ?? '' });
    if (!isOverlap || taken.has(field)) Object.assign(content, { [field]: theirs[field] });
  }

  let line = 1;
  const lines = mergeLines(linesOf(base), linesOf(mine), linesOf(theirs)).flatMap((part, index) => {
    const id = `body-${index}`;
    const chosen = Array.isArray(part) ? part : part[taken.has(id) ? 'theirs' : 'mine'];
    if (!Array.isArray(part))
      overlaps.push({ id, field: 'body', line, mine: part.mine.join('\n'), theirs: part.theirs.join('\n') });
    line += chosen.length;
    return chosen;
  });
  return { content: { ...content, body: withLineEndingsOf(theirs.body, lines.join('\n')) }, overlaps };
}
