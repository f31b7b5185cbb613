// A margin is what lists and quotations put before each line of their content.

const MARGIN = /^(?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t])*/;
const LIST_ITEM = /^[ \t]*(?:[-+*]|\d{1,9}[.)]|\[\^[^\]]+\]:)[ \t]+/;
/** Further back than any margin is long. A body on one line would otherwise be searched again for each tag. */
const MAX_LOOKBACK = 5000;

/** What stands before a position on its line. */
export function lineBefore(text: string, index: number): string {
  const before = text.slice(Math.max(0, index - MAX_LOOKBACK), index);
  return before.slice(before.lastIndexOf('\n') + 1);
}

export function isMargin(text: string): boolean {
  return MARGIN.exec(text)?.[0] === text;
}

/** How far the content of the innermost list item above is indented, if this indent is within one. */
function listIndentAt(text: string, lineStart: number, indent: number): number {
  let within = indent;
  for (const line of text
    .slice(Math.max(0, lineStart - MAX_LOOKBACK), lineStart)
    .split('\n')
    .reverse()) {
    const own = line.search(/\S/);
    if (own < 0 || own >= within) continue;
    const item = LIST_ITEM.exec(line)?.[0];
    if (item) return Math.min(item.length, indent);
    if (!own) return 0;
    within = own;
  }
  // The item starts further back than was looked.
  return lineStart > MAX_LOOKBACK ? indent : 0;
}

/** The margin that continues the line of this position. A list's marker becomes spaces, and an indent for looks goes. */
export function marginAt(text: string, index: number): string {
  const before = lineBefore(text, index);
  const margin = MARGIN.exec(before)?.[0] ?? '';
  if (/^ +$/.test(margin)) return ' '.repeat(listIndentAt(text, index - before.length, margin.length));
  if (/^\s+$/.test(margin) && !listIndentAt(text, index - before.length, margin.length)) return '';
  return margin.replace(/[^>\t]/g, ' ');
}

/** For a text that starts within a line. It stays as it is unless each further line has the margin. */
export function withoutMargin(text: string, margin: string): string {
  const [first = '', ...others] = text.split('\n');
  if (!others.every((line) => line.startsWith(margin) || margin.startsWith(line))) return text;
  return [first, ...others.map((line) => line.slice(margin.length))].join('\n');
}

export function withMargin(text: string, margin: string): string {
  return text.replace(/\n(?=(\n)?)/g, (_, isBlank) => `\n${isBlank ? margin.trimEnd() : margin}`);
}

/** Unlike `trim`, it leaves the indent of a line that is code. */
export function withoutBlankEdges(text: string): string {
  return text.replace(/^(?:\s*\n|[ \t]+)/, '').trimEnd();
}
