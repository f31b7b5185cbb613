import type { Content } from '../articles/queries/revisions.ts';
import { findProtected, findProtectedInPlainText, type Protected } from '../markdown/locating/protected.ts';
import { separateComments } from '../markdown/parsing/comments.ts';
import { normalized } from '../markdown/parsing/parser.ts';
import { masked } from './mask.ts';

export type CheckedContent = Pick<Content, 'title' | 'summary' | 'body'>;

export interface ProseLine {
  field: keyof CheckedContent;
  /** From 1, in the field as it is stored. */
  number: number;
  /** Without private notes, and with all but prose masked. */
  text: string;
  /** The same, with spaces for a quotation and for a link's text, which is often another page's title. */
  ownText: string;
}

function withBlankLinkTexts(source: string, spans: Protected[]): string {
  const pieces: string[] = [];
  let [done, isInLink] = [0, false];
  for (const { start, end, kind } of spans) {
    const [prose, signs] = [source.slice(done, start), source.slice(start, end)];
    pieces.push(isInLink ? prose.replace(/[^\n]/g, ' ') : prose, signs);
    const bracket = kind === 'markup' && signs.replace(/[^[\]]/g, '').at(-1);
    if (bracket) isInLink = bracket === '[';
    done = end;
  }
  return pieces.join('') + source.slice(done);
}

function bodyLinesOf(body: string): ProseLine[] {
  const source = separateComments(normalized(body)).aligned;
  const written = source.split('\n');
  const spans = findProtected(source);
  const unlinked = masked(withBlankLinkTexts(source, spans), spans).split('\n');
  let isAlert = false;
  return masked(source, spans)
    .split('\n')
    .map((text, index) => {
      const [mark, alert] = /^\s*>(\s*\[!\w+\])?/.exec(written[index] ?? '') ?? [];
      isAlert = !!mark && (isAlert || !!alert);
      const ownText = mark && !isAlert ? ' '.repeat(text.length) : (unlinked[index] as string);
      return { field: 'body', number: index + 1, text, ownText };
    });
}

function plainLinesOf(field: 'title' | 'summary', text: string): ProseLine[] {
  const spans = findProtectedInPlainText(text);
  // The empty line keeps a match from running on into the next field.
  return [masked(text, spans), ''].map((text) => ({ field, number: 1, text, ownText: text }));
}

export function proseLinesOf({ title, summary, body }: CheckedContent): ProseLine[] {
  return plainLinesOf('title', title).concat(plainLinesOf('summary', summary), bodyLinesOf(body));
}
