import type { Token } from 'markdown-it';
import { separateComments } from '../parsing/comments.ts';
import { dialect } from '../parsing/dialect.ts';
import { normalized } from '../parsing/parser.ts';
import { textOf } from '../passes/text.ts';

export interface VisibleLine {
  /** In the body as it is stored, from 1. */
  line: number;
  text: string;
}

/** The text that a page shows of each line, without its markup, in the order of the page. */
export function visibleLinesOf(body: string): VisibleLine[] {
  const found: VisibleLine[] = [];
  // A table's cells have no place of their own, and take that of their row.
  let line = 1;
  function visit(token: Token): void {
    if (token.map) line = token.map[0] + (token.type === 'fence' || token.meta?.startsOnNextLine ? 2 : 1);
    if (token.type === 'inline') token.children?.forEach(visit);
    else if (token.meta?.staysOnLine) add(' ');
    else if (token.type.endsWith('break')) line++;
    else add(textOf(token));
  }
  function add(lines: string): void {
    for (const [index, text] of lines.split('\n').entries()) {
      const last = found.at(-1);
      if (last?.line === line + index) last.text += text;
      else if (text) found.push({ line: line + index, text });
    }
  }
  dialect.parse(separateComments(normalized(body)).aligned, {}).forEach(visit);
  return found;
}
