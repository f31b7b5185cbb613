/** A rough count that needs no tokenizer: one token for four ASCII characters, and one for any other character. */
export function estimateTokens(text: string): number {
  const ascii = text.replace(/\P{ASCII}+/gu, '').length;
  return Math.ceil(ascii / 4) + text.length - ascii;
}
