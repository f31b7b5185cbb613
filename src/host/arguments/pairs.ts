import type { Tool } from '@modelcontextprotocol/client';
import { EnglishRefusal } from '../../base/refusal.ts';
import { quote, shorten } from '../../base/text.ts';
import { isObject, type JsonObject, parseJson } from '../../client/json.ts';
import { isTooLong, requireSendable } from './json.ts';
import { itemShape, propertyNames, propertyShape, type Shape, shapeOf } from './shape.ts';

/** `key=text`, or `key:=text` for JSON that is sent whatever type the schema names. */
export interface Pair {
  key: string;
  text: string;
  isJson: boolean;
}

const TYPE_NAMES = new Map([
  ['string', 'a string'],
  ['integer', 'a whole number'],
  ['number', 'a number'],
  ['boolean', 'true or false'],
  ['array', 'a JSON array'],
  ['object', 'a JSON object'],
]);

export function splitPair(word: string): Pair {
  const [, key, colon, text = ''] = /^([^=]+?)(:?)=(.*)$/s.exec(word) ?? [];
  if (key) return { key, text, isJson: colon === ':' };
  const hint = word.includes('＝') ? 'Its ＝ is full-width.' : 'Put a value with spaces in quotes.';
  throw new EnglishRefusal(`${quote(word)} is not KEY=VALUE. ${hint}`);
}

function allows({ types, values }: Shape, value: unknown): boolean {
  if (values.includes(value) || (!types.length && !values.length)) return true;
  if (Number.isInteger(value) && types.includes('integer')) return true;
  return types.includes(value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);
}

/** Where a string would do too, text becomes another type only if nothing of it is lost, as the zeros of 007 would be. */
function stringOrOther(text: string, shape: Shape): unknown {
  const value = parseJson(text);
  if (value === undefined || value === null || !allows(shape, value)) return text;
  if (isObject(value) || Array.isArray(value)) return value;
  return typeof value !== 'string' && String(value) === text && !isTooLong(value) ? value : text;
}

function typedValue(key: string, text: string, shape: Shape): unknown {
  if (allows(shape, text)) return stringOrOther(text, shape);
  // JSON has no 08, +1 or .5.
  const value = /^[+-]?\d*\.?\d+$/.test(text) ? Number(text) : parseJson(text);
  if (value !== undefined && typeof value !== 'string' && allows(shape, value)) return value;
  const choices = [
    ...shape.types.map((type) => TYPE_NAMES.get(type) ?? type),
    ...shape.values.map((listed) => JSON.stringify(listed)),
  ];
  const hint = /^[[{]/.test(text) ? ` Put JSON in single quotes, so that the shell leaves it whole.` : '';
  throw new EnglishRefusal(`${key} takes ${shorten(choices.join(' or '), 1000)}, not ${quote(text)}.${hint}`);
}

function read({ key, text, isJson }: Pair, shape: Shape): unknown {
  if (!isJson) return typedValue(key, text, shape);
  const value = parseJson(text);
  if (value === undefined) throw new EnglishRefusal(`${key}:= takes JSON, not ${quote(text)}.`);
  return value;
}

/** An array is one pair that holds JSON, or one pair for each item. */
function readAll([first, ...more]: [Pair, ...Pair[]], shape: Shape): unknown {
  const isList = shape.types.includes('array');
  if (more.length && !isList) throw new EnglishRefusal(`${first.key} is given twice, and takes one value.`);
  const isWhole = first.isJson || /^\s*\[/.test(first.text) || allows(shape, first.text);
  const isOtherType = allows(shape, parseJson(first.text));
  if (!more.length && (!isList || isWhole || isOtherType)) return read(first, shape);
  const items = itemShape(shape);
  return [first, ...more].map((pair) => read(pair, items));
}

/** Gives each value the type that the tool's schema names for it. */
export function argumentsFromPairs(pairs: Pair[], { name, inputSchema }: Tool): JsonObject {
  const whole = shapeOf([inputSchema], inputSchema);
  const byKey = new Map<string, [Pair, ...Pair[]]>();
  for (const pair of pairs) {
    const earlier = byKey.get(pair.key);
    if (earlier) earlier.push(pair);
    else byKey.set(pair.key, [pair]);
  }
  const input = Object.fromEntries(
    [...byKey].map(([key, given]) => {
      const shape = propertyShape(whole, key);
      if (shape) return [key, readAll(given, shape)];
      const names = shorten(propertyNames(whole).join(', '), 1000);
      throw new EnglishRefusal(`${name} has no argument ${quote(key)}. It takes ${names || 'none'}.`);
    }),
  );
  return requireSendable(input);
}
