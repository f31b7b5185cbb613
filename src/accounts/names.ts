import { requiredLine } from '../base/fields.ts';
import { Refusal } from '../base/refusal.ts';
import { fold, oneLine, quote } from '../base/text.ts';

/** In characters, for a person, a token and an app. */
export const MAX_NAME_LENGTH = 100;

/** Folds the full-width letters that a Japanese input method may have typed. */
export function normalizeEmail(email: string): string {
  return fold(oneLine(email));
}

export async function cleanEmail(given: string): Promise<string> {
  // The check that better-auth makes at each sign-in. Loaded here, since most commands need no Zod.
  const { z } = await import('zod');
  const email = normalizeEmail(given);
  if (!z.email().max(254).safeParse(email).success)
    throw new Refusal('admin.bad_email', { text: quote(given) }, 'invalid', 'email');
  return email;
}

export function cleanName(given: string): string {
  const name = requiredLine('name', given, MAX_NAME_LENGTH);
  // An author's address is made from the name, and a browser takes dots for a step along the path.
  if (/^\.+$/.test(name)) throw new Refusal('admin.only_dots', {});
  return name;
}
