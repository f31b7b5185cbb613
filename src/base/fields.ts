import { Refusal } from './refusal.ts';
import { formatCount, isLongerThan, oneLine } from './text.ts';

/** In characters, but for the two counts. */
export const LIMITS = {
  body: 1_000_000,
  title: 300,
  summary: 1000,
  slug: 100,
  topic: 50,
  url: 2000,
  oldPath: 500,
  alt: 1000,
  note: 2000,
  name: 100,
  query: 200,
  section: 2000,
  topicCount: 30,
  imageCount: 1000,
};

export function checkLength(field: string, text: string, limit: number): void {
  if (isLongerThan(text, limit)) {
    throw new Refusal(`The ${field} is over the limit of ${formatCount(limit)} characters. Shorten it.`, 'too_large');
  }
}

/** Text that is stored exactly as given, or refused: neither database can hold NUL or half a character. */
export function exactText(field: string, text: string, limit: number): string {
  checkLength(field, text, limit);
  if (text.includes('\0')) throw new Refusal(`The ${field} holds a NUL character (U+0000). Remove it.`);
  if (!text.isWellFormed()) throw new Refusal(`The ${field} holds half of a surrogate pair. Send whole characters.`);
  return text;
}

/** Text for one line, in which control characters become spaces. */
export function lineText(field: string, text: string, limit: number): string {
  return exactText(field, oneLine(text), limit);
}

export function requiredLine(field: string, text: string, limit: number): string {
  const line = lineText(field, text, limit);
  if (!line) throw new Refusal(`The ${field} is empty. Write one.`);
  return line;
}
