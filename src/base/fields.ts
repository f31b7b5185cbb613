import type { Message, MessageKey } from './message.ts';
import { message } from './message.ts';
import { Refusal } from './refusal.ts';
import { formatCount, isLongerThan, oneLine } from './text.ts';

/** The fields that a refusal can name. */
type Field = MessageKey extends infer Key ? (Key extends `field.${infer Name}` ? Name : never) : never;

function labelOf(field: Field): Message {
  return message(`field.${field}`, {});
}

export function checkLength(field: Field, text: string, limit: number): void {
  if (isLongerThan(text, limit))
    throw new Refusal('text.too_long', { field: labelOf(field), limit: formatCount(limit) }, 'too_large');
}

/** Neither database can hold NUL or half a character. */
export function checkStorable(field: Message | string, text: string): void {
  if (text.includes('\0')) throw new Refusal('text.nul', { field });
  if (!text.isWellFormed()) throw new Refusal('text.half_character', { field });
}

/** Text that is stored exactly as given, or refused. */
export function exactText(field: Field, text: string, limit: number): string {
  checkLength(field, text, limit);
  checkStorable(labelOf(field), text);
  return text;
}

/** Text for one line, in which control characters become spaces. */
export function lineText(field: Field, text: string, limit: number): string {
  return exactText(field, oneLine(text), limit);
}

export function requiredLine(field: Field, text: string, limit: number): string {
  const line = lineText(field, text, limit);
  if (!line) throw new Refusal('text.empty', { field: labelOf(field) });
  return line;
}
