// Plain text also matches inside other words: サーバ in サーバント, or Java in JavaScript.
import { excerptOf } from './lines.ts';

/**
 * A word runs as far as its script does. Hiragana is left out, since a sentence runs on in it.
 * A Latin one also runs over a sign that joins it to more letters, as in vim/neovim.
 */
const SCRIPTS = [/^[\p{sc=Katakana}ーｰﾞﾟ]+/u, /^\p{sc=Han}+/u, /^(?:[./@-]?[\p{sc=Latin}\p{Nd}_])+/u];
const MAX_REACH = 20;
const CONTEXT = 8;
const MAX_WORDS = 1000;

export interface LongerWord {
  word: string;
  count: number;
  example: string;
}

function reach(text: string, script: RegExp | undefined): number {
  return script?.exec(text)?.[0].length ?? 0;
}

function wordAround(text: string, start: number, part: string): { from: number; to: number } {
  const edges = [/^./su, /.$/su].map((edge) => edge.exec(part)?.[0] ?? '');
  const [first, last] = edges.map((edge) => SCRIPTS.find((script) => script.test(edge)));
  const end = start + part.length;
  const backwards = [...text.slice(Math.max(0, start - MAX_REACH), start)].reverse().join('');
  return { from: start - reach(backwards, first), to: end + reach(text.slice(end, end + MAX_REACH), last) };
}

/** The first of these places where `part` is a word of its own. */
export function firstWholeWordAt(text: string, starts: number[], part: string): number | undefined {
  return starts.find((start) => {
    const { from, to } = wordAround(text, start, part);
    return to - from === part.length;
  });
}

/** The words that hold `part` at these places and are longer than it, in the order of the text. */
export function longerWordsAt(text: string, starts: number[], part: string): LongerWord[] {
  const words = new Map<string, LongerWord>();
  for (const start of starts) {
    const { from, to } = wordAround(text, start, part);
    if (to - from === part.length) continue;
    const word = text.slice(from, to);
    const known = words.get(word);
    if (known) known.count++;
    else if (words.size < MAX_WORDS) words.set(word, { word, count: 1, example: excerptOf(text, from, to, CONTEXT) });
  }
  return [...words.values()];
}
