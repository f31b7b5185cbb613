import { sha256 } from '../base/secrets.ts';

const namesByText = new Map<string, string>();

/**
 * Lets PostgreSQL keep the plan of this statement, which takes it longer to make than to run. Only for fixed texts
 * that look rows up by a key: a kept plan has to suit every value, and each one takes memory in every connection.
 */
export function markForPreparing(text: string): string {
  if (!namesByText.has(text)) namesByText.set(text, sha256(text).slice(0, 32));
  return text;
}

export function preparedNameOf(text: string): string | undefined {
  return namesByText.get(text);
}
