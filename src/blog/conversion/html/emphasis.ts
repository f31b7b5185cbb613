import { type Emphasis, isWords, type Span } from './spans.ts';

const SPACE = /\s/;
const SPACE_OR_PUNCTUATION = /[\s\p{P}\p{S}]/u;

/** A delimiter between a letter and punctuation opens or closes nothing, except in Japanese. */
export type Edges = 'whole' | 'without punctuation';

function withoutEmphasis(span: Span, removed: Emphasis): Span {
  return { ...span, emphasis: span.emphasis.filter((each) => each !== removed) };
}

function endOfRun(spans: Span[], start: number, emphasis: Emphasis): number {
  let end = start;
  while (spans[end]?.emphasis.includes(emphasis)) end++;
  return end;
}

/** Splits off what has to stay outside the delimiters, at the start of a run or at its end. */
function splitEdge(run: Span[], side: 'start' | 'end', outside: RegExp): { edge: Span[]; rest: Span[] } {
  const ordered = <Item>(items: Item[]): Item[] => (side === 'start' ? items : items.toReversed());
  const spans = ordered(run);
  // All but words start and end with punctuation.
  const isOutside = (span: Span): boolean =>
    isWords(span) ? [...span.text].every((character) => outside.test(character)) : outside !== SPACE;
  const index = spans.findIndex((span) => !isOutside(span));
  const span = spans[index];
  if (!span) return { edge: run, rest: [] };
  const characters = ordered([...span.text]);
  const cut = isWords(span) ? characters.findIndex((character) => !outside.test(character)) : 0;
  const part = (kept: string[]): Span[] => (kept.length ? [{ ...span, text: ordered(kept).join('') }] : []);
  return {
    edge: ordered([...spans.slice(0, index), ...part(characters.slice(0, cut))]),
    rest: ordered([...part(characters.slice(cut)), ...spans.slice(index + 1)]),
  };
}

/** The spans with delimiters among them in place of their emphasis. */
export function delimit(line: Span[], edges: Edges): Span[] {
  const spans: Span[] = [];
  const outsideBeside = (neighbour = ' '): RegExp =>
    edges === 'whole' || SPACE.test(neighbour) ? SPACE : SPACE_OR_PUNCTUATION;

  function add(row: Span[]): void {
    for (let start = 0; start < row.length; ) {
      const span = row[start] as Span;
      const [longest] = span.emphasis.toSorted((a, b) => endOfRun(row, start, b) - endOfRun(row, start, a));
      if (!longest) {
        spans.push(span);
        start++;
        continue;
      }
      const end = endOfRun(row, start, longest);
      const run = row.slice(start, end).map((each) => withoutEmphasis(each, longest));
      const opening = splitEdge(run, 'start', outsideBeside(spans.at(-1)?.text.at(-1)));
      const closing = splitEdge(opening.rest, 'end', outsideBeside(row[end]?.text[0]));
      add(opening.edge);
      if (closing.rest.length) {
        spans.push({ kind: 'markdown', text: longest, emphasis: [] });
        add(closing.rest);
        spans.push({ kind: 'markdown', text: longest, emphasis: [] });
      }
      add(closing.edge);
      start = end;
    }
  }
  add(line);
  return spans;
}
