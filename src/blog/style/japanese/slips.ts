// What textlint has no rule for, or only one that needs a dictionary of 55 MiB.
import { type Message, message } from '../../../base/message.ts';
import type { Hit } from '../hit.ts';

const KATAKANA_WORD = /[ァ-ヺ][ァ-ヺー]{2,}/g;

interface Slip {
  pattern: RegExp;
  message: Message;
  fix(found: string): string;
}

const SLIPS: Slip[] = [
  // Three or more trail off on purpose, and so does 、、 at the end of a line.
  {
    pattern: /(?<![。、])(?!、、\s*$)[。、]{2}(?![。、])/gm,
    message: message('finding.punctuation', {}),
    fix: (two) => (two.includes('。') ? '。' : '、'),
  },
  {
    pattern: /(?<![をがに])(?:をを|がが(?![っんら])|にに(?![るたてぎこじせな]))(?![をがに])/g,
    message: message('finding.particle', {}),
    fix: (two) => two.charAt(0),
  },
  // textlint's rule knows only 出来る. These endings leave the nouns alone: 出来事, 出来が良い, 上出来.
  {
    pattern: /(?<![上不])出来(?:ま(?:す|せん|した?)|な(?:い|かった|く|ければ)|れば|そう|[たてず])/g,
    message: message('finding.kana', {}),
    fix: (word) => word.replace('出来', 'でき'),
  },
  {
    pattern: /\([^()（）\n]{1,100}）|（[^()（）\n]{1,100}\)/g,
    message: message('finding.brackets', {}),
    fix: (pair) => `（${pair.slice(1, -1)}）`,
  },
];

/** Of サーバ and サーバー in one article, the rarer. The long form wins a tie. */
function mixedSpellings(text: string): Hit[] {
  const words = [...text.matchAll(KATAKANA_WORD)];
  const counts = new Map<string, number>();
  for (const [word] of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return words.flatMap(({ 0: word, index: start }) => {
    const isLong = word.endsWith('ー');
    const other = isLong ? word.slice(0, -1) : `${word}ー`;
    const lead = (counts.get(other) ?? 0) - (counts.get(word) ?? 0);
    if (lead < (isLong ? 1 : 0) || other.endsWith('ーー')) return [];
    return { start, end: start + word.length, message: message('finding.mixed', { other }), suggestion: other };
  });
}

export function findSlips(text: string): Hit[] {
  const slips: Hit[] = SLIPS.flatMap(({ pattern, message, fix }) =>
    Array.from(text.matchAll(pattern), ({ 0: found, index: start }) => ({
      start,
      end: start + found.length,
      message,
      suggestion: fix(found),
    })),
  );
  return slips.concat(mixedSpellings(text));
}
