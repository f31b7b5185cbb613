import { fingerprint } from './json.ts';

/** Gemini's limit; the others take 64. */
const MAX_LENGTH = 63;

/**
 * A name that every provider accepts. One that had to be changed ends in a hash of the real names, so that it is
 * the same whichever other tools there are.
 */
export function offeredName(server: string, tool: string, taken: { has(name: string): boolean }): string {
  const plain = `${server}__${tool}`;
  const isUnambiguous = plain.indexOf('__') === server.length;
  if (isUnambiguous && /^[a-zA-Z][\w-]*$/.test(plain) && plain.length <= MAX_LENGTH && !taken.has(plain)) return plain;

  const stem = `${server.slice(0, 20)}__${tool}`.replace(/[^\w-]+/g, '_').replace(/^(?![a-zA-Z])/, 's');
  for (let attempt = 0; ; attempt++) {
    const name = `${stem.slice(0, MAX_LENGTH - 9)}_${fingerprint([server, tool, attempt]).slice(0, 8)}`;
    if (!taken.has(name)) return name;
  }
}
