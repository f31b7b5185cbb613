// A margin is what lists and quotations put before each line of their content.

const MARGIN = /^(?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t])*/;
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

/** The margin that continues the line of this position: a list's marker becomes spaces. */
export function marginAt(text: string, index: number): string {
  return (MARGIN.exec(lineBefore(text, index))?.[0] ?? '').replace(/[^>\t]/g, ' ');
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

/** For the content of a tag, which is often indented for looks. In Markdown that would make it code. */
export function withoutIndent(text: string): string {
  const indents = Array.from(text.matchAll(/\n([ \t]*)\S/g), ([, indent = '']) => indent.length);
  const shortest = indents.reduce((one, other) => Math.min(one, other), Number.POSITIVE_INFINITY);
  return indents.length ? text.replace(new RegExp(`\\n[ \\t]{0,${shortest}}`, 'g'), '\n') : text;
}

/** Unlike `trim`, it leaves the indent of a line that is code. */
export function withoutBlankEdges(text: string): string {
  return text.replace(/^(?:\s*\n|[ \t]+)/, '').trimEnd();
}
