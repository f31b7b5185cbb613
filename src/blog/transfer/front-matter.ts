import { isDeepStrictEqual } from 'node:util';
import { createScanner } from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import { EnglishRefusal } from '../../base/refusal.ts';
import { formatCount, quote, withLineFeeds } from '../../base/text.ts';
import { parseYaml, YamlError } from '../../base/yaml.ts';

const MAX_CHARACTERS = 200_000;

/** By key in lower case and without `_` or `-`, so that publishDate, publish_date and PublishDate are one. */
export type Fields = Map<string, unknown>;

export interface SourceFile {
  /** None if the file has no front matter. */
  fields: Fields | undefined;
  /** The same with its keys as written. */
  data: object;
  /** Everything before the body. */
  head: string;
  body: string;
  linesBeforeBody: number;
}

const keyOf = (name: string): string => name.toLowerCase().replace(/[_-]/g, '');

/** For front matter that was laid over a site's defaults, where two spellings of a key are no mistake. */
export function toMergedFields(value: object): Fields {
  return new Map(Object.entries(value).map(([name, item]) => [keyOf(name), item]));
}

export function toFields(value: unknown): Fields {
  const fields: Fields = new Map();
  if (!value || typeof value !== 'object' || Array.isArray(value)) return fields;
  for (const [name, item] of Object.entries(value)) {
    const key = keyOf(name);
    if (fields.has(key) && !isDeepStrictEqual(fields.get(key), item)) {
      throw new EnglishRefusal(`The front matter gives ${quote(name)} twice, with different values. Keep one.`);
    }
    fields.set(key, item);
  }
  return fields;
}

/** Data only: nothing in it is run. */
export function parseData(
  text: string,
  format: 'yaml' | 'toml' | 'json',
  { linesBefore = 0, lastKeyWins = false, subject = 'The front matter' } = {},
): unknown {
  if (text.length > MAX_CHARACTERS)
    throw new EnglishRefusal(`${subject} is over ${formatCount(MAX_CHARACTERS)} characters.`, 'too_large');
  const source = withLineFeeds(text);
  try {
    if (format === 'toml') return parseToml(source);
    if (format === 'json') return JSON.parse(source);
    return parseYaml(source, { hasBooleans: true, lastKeyWins });
  } catch (error) {
    const line = (error instanceof TomlError || error instanceof YamlError) && error.line;
    const cause = (error as Error).message.replace(/\n.*/s, '');
    throw new EnglishRefusal(
      `${subject} is not valid ${format.toUpperCase()}${line ? ` on line ${line + linesBefore}` : ''}: ${cause}.`,
    );
  }
}

const countLines = (text: string): number => text.match(/\r\n?|\n/g)?.length ?? 0;

function splitAt(text: string, end: number, data: object): SourceFile {
  const head = text.slice(0, end);
  return { fields: toFields(data), data, head, body: text.slice(end), linesBeforeBody: countLines(head) };
}

/** Hugo's JSON has no fence: it ends with the line of its closing brace. */
function splitJson(text: string): SourceFile {
  const scanner = createScanner(text, true);
  let depth = 0;
  do {
    scanner.scan();
    const token = text[scanner.getTokenOffset()];
    if (token === undefined) throw new EnglishRefusal('The front matter is never closed. End it with }.');
    if (token === '{') depth++;
    if (token === '}') depth--;
  } while (depth > 0);
  const end = scanner.getPosition();
  const lineEnd = /^[ \t]*(\r\n?|\n)/.exec(text.slice(end))?.[0] ?? '';
  return splitAt(text, end + lineEnd.length, parseData(text.slice(0, end), 'json') as object);
}

export function splitFrontMatter(text: string, { lastKeyWins = false } = {}): SourceFile {
  if (/^\s*\{\s*"/.test(text)) return splitJson(text);
  const [opening, fence, language] = /^\s*(---|\+\+\+)[ \t]*([a-z]+[ \t]*)?(?:\r\n?|\n)/.exec(text) ?? [];
  if (!opening) return { fields: undefined, data: {}, head: '', body: text, linesBeforeBody: 0 };
  if (language && !/^(ya?ml|toml)\b/.test(language)) {
    throw new EnglishRefusal(
      `Its front matter is ${language.trim()}. Only YAML, TOML and plain JSON are read, and none is ever run.`,
    );
  }
  const closer = new RegExp(
    `(?<=[\\r\\n])(?:${fence === '---' ? '---|\\.\\.\\.' : '\\+\\+\\+'})[ \\t]*(?:\\r\\n?|\\n|$)`,
    'g',
  );
  closer.lastIndex = opening.length;
  const closing = closer.exec(text);
  if (!closing) throw new EnglishRefusal(`The front matter is never closed. End it with a line of ${fence}.`);

  const format = fence === '+++' || language?.startsWith('toml') ? 'toml' : 'yaml';
  const linesBefore = countLines(opening);
  const data = parseData(text.slice(opening.length, closing.index), format, { linesBefore, lastKeyWins }) ?? {};
  if (typeof data !== 'object' || Array.isArray(data)) {
    throw new EnglishRefusal('The front matter is not a list of keys and values. Put a space after each colon.');
  }
  return splitAt(text, closer.lastIndex, data);
}

export function textOf(value: unknown): string {
  // TOML's dates spell themselves as they were written, with or without a zone.
  if (value instanceof Date) return value.toISOString();
  return typeof value === 'object' || value === undefined ? '' : String(value).trim();
}

/** The texts in a value: itself, a list's items, or in each object the first of these keys that it has. */
export function textsOf(value: unknown, ...keys: string[]): string[] {
  return [value]
    .flat()
    .map((item) => textOf(item) || firstText(toFields(item), ...keys))
    .filter(Boolean);
}

export function firstText(fields: Fields, ...keys: string[]): string {
  return keys.map((key) => textOf(fields.get(key))).find(Boolean) ?? '';
}
