/** A rough count that needs no tokenizer: one token for four ASCII characters, and one for any other character. */
export function estimateTokens(text: string): number {
  const ascii = text.replace(/\P{ASCII}+/gu, '').length;
  return Math.ceil(ascii / 4) + text.length - ascii;
}

/** Fewer tokens than a tokenizer needs for this text, even one that was made for Japanese. */
export function fewestTokens(text: string): number {
  // One token can hold a long run of spaces or dashes.
  const squeezed = text.replace(/\s+/g, ' ').replace(/([^a-z\d])\1{2,}/gi, '$1');
  const others = squeezed.replace(/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]+/gu, '').length;
  return Math.floor(others / 6 + (squeezed.length - others) * 0.4);
}
