import { normalized } from '../markdown/parsing/parser.ts';
import { proseOf } from './literals.ts';
import type { Markup } from './markup.ts';

/** The line of the body on which each sample stands, outside code if it can. One that repeats gets the next place. */
export function findLines(body: string, markup: Markup, samples: string[]): (number | undefined)[] {
  const text = normalized(body);
  const prose = proseOf(text, markup);
  const lastFound = new Map<string, number>();
  return samples.map((sample) => {
    const [piece = ''] = sample.slice(0, 200).split(/[\r\n]/);
    const next = prose.indexOf(piece, (lastFound.get(piece) ?? -1) + 1);
    const index = next < 0 ? (lastFound.get(piece) ?? text.indexOf(piece)) : next;
    if (!piece || index < 0) return undefined;
    lastFound.set(piece, index);
    return text.slice(0, index).split('\n').length;
  });
}
