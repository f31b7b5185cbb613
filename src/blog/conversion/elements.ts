// Pairs tags, whether they are HTML, Liquid, shortcodes or JSX, and puts Markdown in their place.
import { isMargin, lineBefore, marginAt, withMargin, withoutMargin } from './margins.ts';

export interface Element {
  name: string;
  /** All that follows the name in its opening tag. */
  attributes: string;
  opening: string;
  /** None if it has no closing tag. */
  content: string | undefined;
  source: string;
  /** A closing tag that closes nothing. */
  isStray: boolean;
  startsLine: boolean;
}

export type Replacement = { inline: string } | { block: string };

interface Tag {
  name: string;
  start: number;
  end: number;
  attributes: string;
  isClosing: boolean;
  closing?: Tag;
}

/** The pattern has the flags `g` and `d`, and the groups `name`, `attributes`, `closes` and `isEmpty`. */
function tagsOf(text: string, prose: string, pattern: RegExp): Tag[] {
  const open = new Map<string, Tag[]>();
  const tags: Tag[] = [];
  for (const { 0: source, index: start, groups = {}, indices } of prose.matchAll(pattern)) {
    const name = groups.name?.toLowerCase() ?? '';
    const attributes = text.slice(...(indices?.groups?.attributes ?? [0, 0]));
    const tag = { name, start, end: start + source.length, attributes, isClosing: !!groups.closes };
    if (!open.has(name)) open.set(name, []);
    const opening = tag.isClosing && open.get(name)?.pop();
    if (opening) opening.closing = tag;
    else tags.push(tag);
    if (!tag.isClosing && !groups.isEmpty) open.get(name)?.push(tag);
  }
  return tags;
}

/** A block needs a blank line on each side, and the margin of the list or quotation that it is in. */
function asBlock(block: string, written: string, rest: string, margin: string): string {
  const before = lineBefore(written, written.length);
  const isInOneLine = /^[ \t>]*(\||#{1,6} )/.test(before);
  if (isInOneLine) return block.replace(/\n+/g, '<br>');
  const blankLine = `\n${margin.trimEnd()}\n${margin}`;
  const lineAbove = lineBefore(written, Math.max(0, written.length - before.length - 1));
  const followsText = written.length > before.length && /[^\s>]/.test(lineAbove) && before === margin;
  const opening = isMargin(before) ? (followsText ? `\n${margin}` : '') : blankLine;
  const precedesText = /^\n[ \t>]*[^\s>]/.test(rest);
  const closing = /^[^\n]/.test(rest) ? blankLine : precedesText ? `\n${margin.trimEnd()}` : '';
  return opening + withMargin(block, margin) + closing;
}

/** Outermost first. Where `convert` gives nothing, the tags stay, and it is asked about those between them. */
export function replaceElements(
  text: string,
  prose: string,
  pattern: RegExp,
  convert: (element: Element) => Replacement | undefined,
): string {
  const parts: string[] = [];
  /** The end of what has been written, which is all that a block's place depends on. */
  let written = '';
  const write = (part: string): void => {
    parts.push(part);
    written = (written + part).slice(-2000);
  };
  let done = 0;
  for (const { name, start, end, attributes, isClosing, closing } of tagsOf(text, prose, pattern)) {
    if (start < done) continue;
    const margin = marginAt(text, start);
    const slice = (from: number, to: number): string => withoutMargin(text.slice(from, to), margin);
    const replacement = convert({
      name,
      attributes,
      opening: slice(start, end),
      content: closing && slice(end, closing.start),
      source: slice(start, closing?.end ?? end),
      isStray: isClosing,
      startsLine: isMargin(lineBefore(text, start)),
    });
    if (!replacement) continue;
    write(text.slice(done, start));
    done = closing?.end ?? end;
    if ('inline' in replacement) write(withMargin(replacement.inline, margin));
    else {
      while (text[done] === ' ' || text[done] === '\t') done++;
      if (replacement.block) write(asBlock(replacement.block, written, text.slice(done, done + 200), margin));
    }
  }
  return parts.join('') + text.slice(done);
}
