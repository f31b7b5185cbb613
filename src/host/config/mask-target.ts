import type { Entry } from '../../client/config/entry.ts';
import { maskSecrets, SECRET_NAME, secretsByPattern } from '../../client/secrets.ts';

const NAME = `(?:${SECRET_NAME.source})[\\w-]{0,50}`;
const SECRET_PLACES = [
  // A header, as "X-Api-Key: value".
  new RegExp(`(?<=^(?:--header=)?[\\w-]{0,50}${NAME}: ?)(?![ /]).+`, 'gis'),
  // A flag, a variable, a URL's query or a connection string, as token=value.
  new RegExp(`(?<=${NAME}=)[^&;]+`, 'gi'),
  // A flag in a shell's script, as --token value.
  new RegExp(`(?<=\\s--?[\\w-]{0,50}${NAME} {1,9})(?:"[^"]*"|'[^']*'|(?!--)\\S+)`, 'gi'),
  // A string in JSON.
  new RegExp(`(?<=${NAME}": ?")[^"]+`, 'gi'),
  // A variable's default.
  new RegExp(`(?<=${NAME}:-)[^}]+`, 'gi'),
  // A URL's user and password.
  /(?<=:\/\/)[^/?#]{1,500}(?=@)/g,
];

/** A variable's name is no secret, and tells more than asterisks do. */
function hide(value: string): string {
  return /^(Bearer )?\$\{(\w+:)?\w[\w.-]*\}$/.test(value) ? value : '***';
}

/** A key can also stand with no name, as in the path of a URL that a service gives to one user. */
function looksRandom(part: string): boolean {
  return /^[\da-f-]{36}$|[_-][\da-z]{20}/i.test(part) || (/[\da-z]{16}/i.test(part) && /\d/.test(part));
}

function maskWord(word: string, previous: string, secrets: string[]): string {
  const followsSecretFlag = /^--?[\w-]+$/.test(previous) && SECRET_NAME.test(previous) && !word.startsWith('--');
  if (followsSecretFlag) return hide(word);
  const masked = SECRET_PLACES.reduce((text, place) => text.replace(place, hide), word);
  return maskSecrets(masked, secrets).replace(/[\w-]+/g, (part) => (looksRandom(part) ? '***' : part));
}

/** The URL or the command line as written, so that no variable's value can show. */
export function maskTarget({ target, args, env, headers }: Entry): string {
  const named = Object.entries({ ...env, ...headers }).flatMap(([name, value]) =>
    SECRET_NAME.test(name) ? value : [],
  );
  const secrets = [...named, ...secretsByPattern(args, env)].filter((secret) => hide(secret) !== secret);
  return [target, ...args]
    .map((word, index, words) => maskWord(word, words[index - 1] ?? '', secrets))
    .map((word) => (/^[^\s"']+$/.test(word) ? word : JSON.stringify(word)))
    .join(' ');
}
