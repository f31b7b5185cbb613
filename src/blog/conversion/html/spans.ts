// A paragraph as a flat row of spans. Tags can nest and touch in ways that Markdown's delimiters cannot.
import { UNSPACED } from '../unspaced.ts';

export type Emphasis = '**' | '*' | '~~';

export interface Link {
  href: string;
  title?: string;
}

export interface Style {
  emphasis: Emphasis[];
  link?: Link;
}

export interface Span extends Style {
  /** `markdown` is finished, as an image is. `prose` is the author's own Markdown. */
  kind: 'text' | 'prose' | 'code' | 'formula' | 'url' | 'markdown' | 'break';
  text: string;
}

const WRAPPED_JAPANESE = new RegExp(`(?<=${UNSPACED.source})\n(?=${UNSPACED.source})`, 'gu');

export function isWords({ kind }: Span): boolean {
  return kind === 'text' || kind === 'prose';
}

/** Joins neighbours that look the same. */
export function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans) {
    const last = result.at(-1);
    const isAlike =
      last?.kind === span.kind && last.link === span.link && last.emphasis.join() === span.emphasis.join();
    if (isAlike && (isWords(span) || span.kind === 'code')) last.text += span.text;
    else if (span.text) result.push({ ...span });
  }
  return result;
}

/** White space as a browser shows it. */
function collapsed(line: Span[]): Span[] {
  let isAfterSpace = true;
  const spans = merged(line).map((span) => {
    let { text } = span;
    if (isWords(span) || span.kind === 'code') {
      text = text.replace(/[ \t\n\f]+/g, (run) => (run.includes('\n') ? '\n' : ' '));
      text = text.replace(WRAPPED_JAPANESE, '').replaceAll('\n', ' ');
    }
    if (isAfterSpace && isWords(span)) text = text.replace(/^ /, '');
    if (text) isAfterSpace = isWords(span) && text.endsWith(' ');
    return { ...span, text };
  });
  while (spans.length && !spans.at(-1)?.text.trim()) spans.pop();
  const last = spans.at(-1);
  if (last && isWords(last)) last.text = last.text.trimEnd();
  return merged(spans);
}

/** A line that shows nothing has no spans. */
export function linesOf(spans: Span[]): Span[][] {
  const lines: Span[][] = [[]];
  for (const span of spans) {
    if (span.kind === 'break') lines.push([]);
    else lines.at(-1)?.push(span);
  }
  return lines.map(collapsed);
}
