import { mapSubschemas, omit, pick, type Schema, subschemasOf, withSentences } from './schema.ts';
import { inWords } from './words.ts';

/** A looser schema under one of these can make the whole stricter, so each goes together with what depends on it. */
const INVERTING = [['not'], ['if', 'then', 'else'], ['contains', 'minContains', 'maxContains']];

/** An escape or the start of a class or group. Taken from left to right, so that `\\p` is not read as `\p`. */
const TOKENS = /\\(?:u[\da-f]{4}|.)|\[\^?\]?|\]|\(\?.|&&|--|~~/gis;
const COMMON_ESCAPE = /^\\(?:[dDsSwWtnrfvx]|u(?![dD][89a-fA-F])....|\W)$/s;

/** As JSON Schema defines it: ECMAScript's syntax, with Unicode. */
export function isValidPattern(pattern: string): boolean {
  try {
    new RegExp(pattern, 'u');
    return true;
  } catch {
    return false;
  }
}

/**
 * Whether the engines of other languages read it too. OpenAI refuses lookaround, as Rust's does, and `\p`, as Python's
 * does. One or the other also lacks backreferences, named groups, and some spellings of a class.
 */
export function isPortablePattern(pattern: string): boolean {
  let isInClass = false;
  for (const [token] of pattern.matchAll(TOKENS)) {
    if (token.startsWith('\\')) {
      const isWordBoundary = /^\\b$/i.test(token) && !isInClass;
      if (!isWordBoundary && !COMMON_ESCAPE.test(token)) return false;
    } else if (token.startsWith('[')) {
      if (isInClass || token.endsWith(']')) return false;
      isInClass = true;
    } else if (token === ']') isInClass = false;
    else if (token.startsWith('(') ? token !== '(?:' : isInClass) return false;
  }
  return isValidPattern(pattern);
}

export function patternsIn(schema: Schema): string[] {
  const own = [schema.pattern ?? [], Object.keys(schema.patternProperties ?? {})].flat();
  return [...own, ...subschemasOf(schema).flatMap(patternsIn)];
}

/** Puts the refused patterns into words. The result takes every value that the schema took. */
export function withoutPatterns(schema: Schema, refused: Set<string>): Schema {
  const mayLoosen = (inner: Schema): boolean =>
    hasReference(inner) || patternsIn(inner).some((pattern) => refused.has(pattern));

  const moved = INVERTING.filter((group) => mayLoosen(pick(schema, group))).flat();
  if (schema.pattern !== undefined && refused.has(schema.pattern)) moved.push('pattern');
  if (Object.keys(schema.patternProperties ?? {}).some((pattern) => refused.has(pattern)))
    moved.push('patternProperties', 'additionalProperties');
  // They forbid whatever the keywords that are gone had covered.
  if (mayLoosen(schema)) moved.push('unevaluatedProperties', 'unevaluatedItems');

  const sentences = inWords(schema, moved);
  const { oneOf, ...rest } = mapSubschemas(omit(schema, moved), (inner) => withoutPatterns(inner, refused));
  if (!oneOf) return withSentences(rest, sentences);
  if (!mayLoosen(pick(schema, ['oneOf']))) return withSentences({ ...rest, oneOf }, sentences);
  // Its alternatives may now overlap.
  const union = rest.anyOf ? { allOf: [...(rest.allOf ?? []), { anyOf: oneOf }] } : { anyOf: oneOf };
  return withSentences({ ...rest, ...union }, [...sentences, 'Exactly one alternative must match.']);
}

function hasReference(schema: Schema): boolean {
  return '$ref' in schema || subschemasOf(schema).some(hasReference);
}
