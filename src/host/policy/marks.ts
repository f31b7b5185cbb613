import { characterBoundary } from '../../base/text.ts';

/** Shorter runs are shared by any two texts in one language. */
const RUN = 10;
const SHORTEST_WHOLE = 4;

export interface Span {
  text: string;
  isCopied: boolean;
}

/**
 * Gives a function that splits any of the texts into what also stands in the sources and what doesn't. It helps a
 * reader, and decides nothing: a model can reword or encode what it copies.
 */
export function copyMarker(texts: string[], sources: string[]): (text: string) => Span[] {
  const wanted = new Set<string>();
  for (const text of texts) for (let at = 0; at + RUN <= text.length; at++) wanted.add(text.slice(at, at + RUN));
  const found = new Set<string>();
  for (const source of wanted.size ? sources : []) {
    for (let at = 0; at + RUN <= source.length; at++) {
      const run = source.slice(at, at + RUN);
      if (wanted.has(run)) found.add(run);
    }
  }

  return (text) => {
    if (text.length < RUN) {
      return [{ text, isCopied: text.length >= SHORTEST_WHOLE && sources.some((source) => source.includes(text)) }];
    }
    const spans: Span[] = [];
    let done = 0;
    const advance = (end: number, isCopied: boolean): void => {
      const part = text.slice(done, Math.max(done, characterBoundary(text, end)));
      const last = spans.at(-1);
      if (last?.isCopied === isCopied) last.text += part;
      else if (part) spans.push({ text: part, isCopied });
      done += part.length;
    };
    for (let at = 0; at + RUN <= text.length; at++) {
      if (!found.has(text.slice(at, at + RUN))) continue;
      advance(at, false);
      advance(at + RUN, true);
    }
    advance(text.length, false);
    return spans;
  };
}
