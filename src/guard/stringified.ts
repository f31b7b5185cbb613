// Some clients send a list, an object, a number or a boolean as a string that holds its JSON.
import type { z } from 'zod';
import { EnglishRefusal } from '../base/refusal.ts';
import { formatCount } from '../base/text.ts';
import { MAX_JSON_VALUES, measureJson } from './json-size.ts';

const isObject = (value: unknown): boolean => typeof value === 'object' && value !== null && !Array.isArray(value);

/** By the names that Zod gives to what it expected. */
const TYPES = new Map<string, (value: unknown) => boolean>([
  ['array', Array.isArray],
  ['tuple', Array.isArray],
  ['object', isObject],
  ['record', isObject],
  ['number', Number.isFinite],
  ['boolean', (value) => typeof value === 'boolean'],
]);

type Container = Record<PropertyKey, unknown>;

export function mayBeStringified(issue: z.core.$ZodRawIssue): boolean {
  return issue.code === 'invalid_type' && typeof issue.input === 'string' && TYPES.has(issue.expected);
}

function parseOrNothing(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function* wrongTypes(issues: z.core.$ZodIssue[], above: PropertyKey[] = []): Generator<[PropertyKey[], string]> {
  for (const issue of issues) {
    const path = [...above, ...issue.path];
    if (issue.code === 'invalid_type') yield [path, issue.expected];
    if (issue.code !== 'invalid_union') continue;
    // A choice that found another fault in the value itself may well have wanted a string.
    const problems = issue.errors.flat();
    if (problems.every(({ code, path }) => code === 'invalid_type' || path.length)) yield* wrongTypes(problems, path);
  }
}

/**
 * Makes a function that decodes, in place, each string that was refused for not being what its JSON holds, and says
 * whether there was any. It goes by the schema's own complaints, so it never touches a string that is wanted.
 */
export function stringDecoder(input: unknown): (issues: z.core.$ZodIssue[]) => boolean {
  let values = 0;
  return (issues) => {
    let hasDecoded = false;
    for (const [path, expected] of wrongTypes(issues)) {
      const isExpected = TYPES.get(expected);
      const parent = path
        .slice(0, -1)
        .reduce((outer, key) => outer?.[key] as Container, input as Container | undefined);
      const key = path.at(-1) ?? '';
      const json = parent?.[key];
      if (!isExpected || !parent || typeof json !== 'string') continue;
      // The check of the whole message does not look into strings.
      values += measureJson(json).values;
      if (values > MAX_JSON_VALUES)
        throw new EnglishRefusal(`The arguments may hold at most ${formatCount(MAX_JSON_VALUES)} JSON values.`);
      const value = parseOrNothing(json);
      if (!isExpected(value)) continue;
      parent[key] = value;
      hasDecoded = true;
    }
    return hasDecoded;
  };
}
