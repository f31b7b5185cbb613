import { EnglishRefusal } from '../../base/refusal.ts';
import { isObject, isTooDeep, type JsonObject, leavesOf, MAX_DEPTH } from '../../client/json.ts';

/** A long id would be rounded silently, and the call would act on another record. */
export function isTooLong(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

/** A number that is larger still is no 64-bit id, but a quantity such as 6.02e23. */
export function mayBeRoundedId(value: unknown): boolean {
  return isTooLong(value) && Math.abs(value as number) <= 2 ** 64;
}

/** Refuses arguments that can't be shown and sent as they were written. */
export function requireSendable(input: JsonObject, isInexact = isTooLong): JsonObject {
  if (isTooDeep(input)) throw new EnglishRefusal(`The arguments are nested more than ${MAX_DEPTH} deep.`);
  const [path] = leavesOf(input).find(([, leaf]) => isInexact(leaf)) ?? [];
  if (path === undefined) return input;
  throw new EnglishRefusal(
    `The number at ${path} is too long to send exactly. Put it in quotes, if the tool takes a string.`,
  );
}

export function argumentsFromJson(text: string): JsonObject {
  let input: unknown;
  try {
    input = JSON.parse(text);
  } catch (error) {
    throw new EnglishRefusal(
      `The arguments are not JSON: ${(error as Error).message}. Quote them, as '{"name": "value"}'.`,
    );
  }
  if (!isObject(input)) throw new EnglishRefusal(`The arguments must be a JSON object, as '{"name": "value"}'.`);
  return requireSendable(input);
}
