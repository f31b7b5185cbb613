import { exactText } from '../base/fields.ts';
import { checkField } from '../base/refusal.ts';

/** In characters, for a note and for a comment. */
export const MAX_NOTE_LENGTH = 2000;

export function cleanNote(note = ''): Promise<string | null> {
  return checkField('note', () => exactText('note', note.trim(), MAX_NOTE_LENGTH) || null);
}
