// A site's own patterns. They may be hostile, so none can take long.
import { runInNewContext } from 'node:vm';

/** `**` with its slash, other stars, a class, an escaped character, or any character. */
const GLOB_TOKEN = /(?<=^|\/)\*\*\/|\*+|\[[^[\]]+\]|\\?./gsu;
const EXPRESSIONS_TIMEOUT = 1000;

function isInClass(members: string, character: string): boolean {
  return Array.from(members.matchAll(/(.)(?:-(.))?/gsu)).some(
    ([, first = '', last = first]) => first <= character && character <= last,
  );
}

function fitsCharacter(token: string, character: string): boolean {
  if (token === '?') return character !== '/';
  if (!/^\[.+\]$/s.test(token)) return token.replace(/^\\(?=.)/s, '') === character;
  const isNegated = /^\[[!^]/.test(token);
  return isInClass(token.slice(isNegated ? 2 : 1, -1), character) !== isNegated;
}

/** From the positions in the text at which a token may start, those at which it may end. */
function advance(token: string, characters: string[], starts: boolean[]): boolean[] {
  let isInStar = false;
  return starts.map((isStart, position) => {
    const previous = characters[position - 1];
    if (!token.startsWith('*')) return !!starts[position - 1] && fitsCharacter(token, previous ?? '');
    if (token === '*' && previous === '/') isInStar = false;
    isInStar ||= isStart;
    return token === '**/' ? isStart || (isInStar && previous === '/') : isInStar;
  });
}

/**
 * `*` stays within a folder, and more stars do not. Exactly two, as a whole name, also stand for no folder at all.
 * `?`, `[a-c]`, `[!a]` and `{a,b}` are as usual.
 */
export function matchesPath(glob: string, path: string): boolean {
  const characters = [...path];
  const either = (one: boolean[], other: boolean[]): boolean[] => one.map((is, position) => is || !!other[position]);
  const groups: { starts: boolean[]; ends: boolean[] }[] = [];
  let reached = [true, ...characters.map(() => false)];
  for (const [token] of glob.matchAll(GLOB_TOKEN)) {
    const group = groups.at(-1);
    if (token === '{') groups.push({ starts: reached, ends: [] });
    else if (token === ',' && group) [group.ends, reached] = [either(reached, group.ends), group.starts];
    else if (token === '}' && group) reached = either(reached, groups.pop()?.ends ?? []);
    else reached = advance(token, characters, reached);
    if (!groups.length && !reached.includes(true)) return false;
  }
  return !!reached.at(-1);
}

/** The texts that match any of these regular expressions of Go. Nothing if one is not understood, or is too slow. */
export function matchingExpressions(expressions: string[], texts: string[]): Set<string> | undefined {
  const select = (): string[] => {
    const patterns = expressions.map((source) =>
      source.startsWith('(?i)') ? new RegExp(source.slice('(?i)'.length), 'i') : new RegExp(source),
    );
    return texts.filter((text) => patterns.some((pattern) => pattern.test(text)));
  };
  // JavaScript would take these for other things, without an error.
  if (expressions.some((source) => /\\[AzQpP]|\\x\{|\[\[:/.test(source))) return undefined;
  try {
    // Only for the timeout, which also stops a regular expression.
    return new Set(runInNewContext('select()', { select }, { timeout: EXPRESSIONS_TIMEOUT }));
  } catch {
    return undefined;
  }
}
