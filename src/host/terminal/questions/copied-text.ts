import { characterBoundary } from '../../../base/text.ts';

/** Any two texts in one language share shorter pieces than this. */
const MATCH_LENGTH = 10;
/** A text that is shorter than `MATCH_LENGTH` counts as copied only if all of it is in a source. */
const SHORTEST_WHOLE_MATCH = 4;

const HASH_BITS = 18;

export interface Span {
  text: string;
  isCopied: boolean;
}

function hashAt(text: string, start: number): number {
  let hash = 0;
  for (let at = start; at < start + MATCH_LENGTH; at += 2) hash = Math.imul(hash + text.charCodeAt(at), 0x9e3779b1);
  return hash >>> (32 - HASH_BITS);
}

/**
 * Returns a function that splits any of the texts into parts that also appear in the sources and parts that don't. This
 * only helps the reader, and never decides consent: a model can reword or encode what it copies.
 */
export function copiedTextFinder(texts: string[], sources: string[]): (text: string) => Span[] {
  const wanted = new Set<string>();
  // A long conversation has megabytes of sources, and this rules out most places in them without making a string.
  const mayBeWanted = new Uint8Array(2 ** HASH_BITS);
  for (const text of sources.length ? texts : []) {
    for (let at = 0; at + MATCH_LENGTH <= text.length; at++) {
      wanted.add(text.slice(at, at + MATCH_LENGTH));
      mayBeWanted[hashAt(text, at)] = 1;
    }
  }
  const found = new Set<string>();
  for (const source of wanted.size ? sources : []) {
    for (let at = 0; at + MATCH_LENGTH <= source.length; at++) {
      if (!mayBeWanted[hashAt(source, at)]) continue;
      const part = source.slice(at, at + MATCH_LENGTH);
      if (wanted.has(part)) found.add(part);
    }
  }

  return (text) => {
    if (text.length < MATCH_LENGTH) {
      return [
        { text, isCopied: text.length >= SHORTEST_WHOLE_MATCH && sources.some((source) => source.includes(text)) },
      ];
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
    for (let at = 0; at + MATCH_LENGTH <= text.length; at++) {
      if (!found.has(text.slice(at, at + MATCH_LENGTH))) continue;
      advance(at, false);
      advance(at + MATCH_LENGTH, true);
    }
    advance(text.length, false);
    return spans;
  };
}
