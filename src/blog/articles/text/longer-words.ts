// Plain text also matches inside other words: サーバ in サーバント, or Java in JavaScript.
import { excerptOf } from './lines.ts';

/** A word runs as far as its script does. Hiragana is left out, since a sentence runs on in it. */
const SCRIPTS = [/[\p{sc=Katakana}ーｰﾞﾟ]/u, /\p{sc=Han}/u, /[\p{sc=Latin}\p{Nd}_]/u];
const MAX_REACH = 20;
const CONTEXT = 8;
const MAX_WORDS = 1000;

export interface LongerWord {
  word: string;
  count: number;
  example: string;
}

function reach(characters: string[], script: RegExp | undefined): number {
  if (!script) return 0;
  const end = characters.findIndex((character) => !script.test(character));
  return characters.slice(0, end < 0 ? undefined : end).join('').length;
}

/** The words that hold `part` at these places and are longer than it, in the order of the text. */
export function longerWordsAt(text: string, starts: number[], part: string): LongerWord[] {
  const characters = [...part];
  const [first, last] = [characters[0], characters.at(-1)].map((edge = '') => SCRIPTS.find((one) => one.test(edge)));
  const words = new Map<string, LongerWord>();
  for (const start of starts) {
    const end = start + part.length;
    const from = start - reach([...text.slice(Math.max(0, start - MAX_REACH), start)].reverse(), first);
    const to = end + reach([...text.slice(end, end + MAX_REACH)], last);
    if (to - from === part.length) continue;
    const word = text.slice(from, to);
    const known = words.get(word);
    if (known) known.count++;
    else if (words.size < MAX_WORDS) words.set(word, { word, count: 1, example: excerptOf(text, from, to, CONTEXT) });
  }
  return [...words.values()];
}
