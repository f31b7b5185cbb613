/** `*` stands for any text and `?` for one character. No regular expression: the text may be hostile. */
export function matchesGlob(pattern: string, text: string): boolean {
  let [inText, inPattern] = [0, 0];
  /** After a mismatch, the last star takes one more character, and matching goes on from here. */
  let afterStar: { inText: number; inPattern: number } | undefined;
  while (inText < text.length) {
    if (pattern[inPattern] === '*') {
      inPattern++;
      afterStar = { inText, inPattern };
    } else if (pattern[inPattern] === '?' || pattern[inPattern] === text[inText]) {
      inText++;
      inPattern++;
    } else if (afterStar) {
      afterStar.inText++;
      ({ inText, inPattern } = afterStar);
    } else return false;
  }
  return /^\**$/.test(pattern.slice(inPattern));
}
