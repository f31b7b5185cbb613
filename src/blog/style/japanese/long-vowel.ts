// Dashes that were typed for ー, which they look like.
const DASH = '[―—–−－─]';
const AFTER_VOWEL = `(?<=[ァ-ヺ])(?<![ンッ])${DASH}`;
/** A dash between two words, as in サーバ－クライアント and タイプ－A, is meant, and so is a double one. */
const MISTYPED = [
  `${AFTER_VOWEL}(?=[ぁ-ん、。！？）」\\s]|$)`,
  `(?<![ァ-ヺー]{3})${AFTER_VOWEL}(?=[ァ-ヺ])`,
  `${AFTER_VOWEL}(?=[ァ-ヺ]{1,2}(?![ァ-ヺ]))`,
].join('|');
const EVERY_MISTYPED = new RegExp(MISTYPED, 'g');
const MISTYPED_HERE = new RegExp(MISTYPED, 'y');

/** The text keeps its length. */
export function withLongVowelMarks(text: string): string {
  return text.replace(EVERY_MISTYPED, 'ー');
}

export function isMistypedLongVowel(text: string, at: number): boolean {
  MISTYPED_HERE.lastIndex = at;
  return MISTYPED_HERE.test(text);
}
