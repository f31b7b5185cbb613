// Pairs tags, whether they are HTML, Liquid, shortcodes or JSX, and puts Markdown in their place.
import { isMargin, lineBefore, marginAt, withMargin, withoutMargin } from './margins.ts';

export interface WrittenElement {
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
  /** The characters on its two sides, each empty at the edge of a line. */
  neighbours: [string, string];
}

/** `hidesUntil` also takes out the text after it, up to the next match. */
export type Replacement = { inline: string; hidesUntil?: RegExp } | { block: string };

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

/** Two runs of `*` that touch would read as one, and a `|` would end a table's cell. */
function asInline(inline: string, written: string, rest: string): string {
  const touches = /[*`~$]/.test(inline.charAt(0)) && inline.charAt(0) === written.at(-1);
  const line = `${lineBefore(written, written.length)}x${rest.split('\n', 1)}`;
  const isInTable = /^[ \t>]*\||\s\|\s/.test(line.replace(/`[^`]*`|<code>.*?(<\/code>|$)/g, ''));
  return (touches ? '&NoBreak;' : '') + (isInTable ? inline.replace(/(?<!\\)\|/g, '\\|') : inline);
}

/** Outermost first. Where `convert` gives nothing, the tags stay, and it is asked about those between them. */
export function replaceElements(
  text: string,
  prose: string,
  pattern: RegExp,
  convert: (element: WrittenElement) => Replacement | undefined,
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
    const [before, margin] = [lineBefore(text, start), marginAt(text, start)];
    const slice = (from: number, to: number): string => withoutMargin(text.slice(from, to), margin);
    const replacement = convert({
      name,
      attributes,
      opening: slice(start, end),
      content: closing && slice(end, closing.start),
      source: slice(start, closing?.end ?? end),
      isStray: isClosing,
      startsLine: isMargin(before),
      neighbours: [isMargin(before) ? '' : before.slice(-1), text.charAt(closing?.end ?? end).replace('\n', '')],
    });
    if (!replacement) continue;
    const dropsIndent = 'block' in replacement && !before.trim() && start - before.length >= done;
    write(dropsIndent ? text.slice(done, start - before.length) + margin : text.slice(done, start));
    done = closing?.end ?? end;
    if ('block' in replacement) {
      while (text[done] === ' ' || text[done] === '\t') done++;
      if (replacement.block) write(asBlock(replacement.block, written, text.slice(done, done + 200), margin));
    } else if (replacement.hidesUntil) done += prose.slice(done).search(replacement.hidesUntil);
    else write(withMargin(asInline(replacement.inline, written, text.slice(done, done + 200)), margin));
  }
  return parts.join('') + text.slice(done);
}
