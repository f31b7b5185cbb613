// What textlint has no rule for, or only one that needs a dictionary of 55 MiB.
import { type Message, message } from '../../../base/message.ts';
import type { Hit } from '../hit.ts';
import { KANA_FIXES } from './kana-words.ts';
import { withLongVowelMarks } from './long-vowel.ts';

const KATAKANA_WORD = /[ァ-ヺ][ァ-ヺー]+/g;
/** Shorter ones are mostly two words: カラ and カラー. */
const MIN_MIXED_LENGTH = 3;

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
  { pattern: /[Ａ-Ｚａ-ｚ０-９]+/g, message: message('finding.full_width', {}), fix: (word) => word.normalize('NFKC') },
  ...KANA_FIXES.map((kana) => ({ ...kana, message: message('finding.kana', {}) })),
  {
    pattern: /\([^()（）\n]{1,100}）|（[^()（）\n]{1,100}\)/g,
    message: message('finding.brackets', {}),
    fix: (pair) => `（${pair.slice(1, -1)}）`,
  },
];

/** Words with a dash for ー, and of サーバ and サーバー in one article, the rarer. */
function katakanaSlips(text: string): Hit[] {
  const words = [...withLongVowelMarks(text).matchAll(KATAKANA_WORD)];
  const counts = new Map<string, number>();
  for (const [word] of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return words.flatMap(({ 0: word, index: start }): Hit | [] => {
    const place = { start, end: start + word.length };
    if (!text.startsWith(word, start)) return { ...place, message: message('finding.dash', {}), suggestion: word };
    const isLong = word.endsWith('ー');
    const other = isLong ? word.slice(0, -1) : `${word}ー`;
    const lead = (counts.get(other) ?? 0) - (counts.get(word) ?? 0);
    if (word.length < MIN_MIXED_LENGTH || other.length < MIN_MIXED_LENGTH || other.endsWith('ーー')) return [];
    if (lead < (isLong ? 1 : 0)) return [];
    // A tie does not tell which is right: サーバー, but バイナリ.
    const suggestion = lead > 0 ? other : undefined;
    return { ...place, message: message('finding.mixed', { other }), suggestion, otherSpelling: other };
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
  return slips.concat(katakanaSlips(text));
}
