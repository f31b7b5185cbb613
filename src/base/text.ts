/** Whether the text has more code points than the limit. Stops counting there. */
export function isLongerThan(text: string, limit: number): boolean {
  if (text.length <= limit) return false;
  let count = 0;
  for (const _ of text) if (++count > limit) return true;
  return false;
}

/** Moves a position back if cutting there would halve a surrogate pair. */
export function characterBoundary(text: string, position: number): number {
  return (text.codePointAt(position - 1) ?? 0) > 0xffff ? position - 1 : position;
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, characterBoundary(text, length))}…`;
}

/** Someone's text, short and in quotes, for use inside a message. */
export function quote(text: string): string {
  return JSON.stringify(shorten(text, 80));
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ').trim();
}

// Normalizing sorts a run of combining marks in quadratic time. U+034F ends a run, as in Unicode's stream-safe format.
const LONG_RUN_OF_MARKS = /[\p{M}\uFF9E\uFF9F]{30}(?=[\p{M}\uFF9E\uFF9F])/gu;
// Much quicker to rule out: Latin, kana and kanji are no marks.
const MAY_HAVE_LONG_RUN = /[\u0300-\u302F\u3099\u309A\uA000-\uFFFF]{31}/;

/** The form in which texts are compared when width and case don't matter. */
export function fold(text: string): string {
  const safe = MAY_HAVE_LONG_RUN.test(text) ? text.replace(LONG_RUN_OF_MARKS, '$&\u034F') : text;
  return safe.normalize('NFKC').toLowerCase().replaceAll('ς', 'σ');
}

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** For a noun whose plural ends in s. */
export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}
