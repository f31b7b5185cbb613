import { EnglishRefusal } from '../../base/refusal.ts';
import { isObject, type JsonObject } from '../../client/json.ts';

/** A long id would be rounded silently, and the call would act on another record. */
export function isTooLong(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

function requireExact(key: string, value: unknown): unknown {
  if (!isTooLong(value)) return value;
  throw new EnglishRefusal(
    `The number at "${key}" is too long to send exactly. Put it in quotes, if the tool takes a string.`,
  );
}

export function argumentsFromJson(text: string): JsonObject {
  let input: unknown;
  try {
    input = JSON.parse(text, requireExact);
  } catch (error) {
    if (error instanceof EnglishRefusal) throw error;
    throw new EnglishRefusal(
      `The arguments are not JSON: ${(error as Error).message}. Quote them, as '{"name": "value"}'.`,
    );
  }
  if (!isObject(input)) throw new EnglishRefusal(`The arguments must be a JSON object, as '{"name": "value"}'.`);
  return input;
}
