import { isDeepStrictEqual } from 'node:util';
import { parse as parseToml, TomlError } from 'smol-toml';
import { type Document, isScalar, parseDocument, visit, YAMLParseError } from 'yaml';
import { EnglishRefusal } from '../../base/refusal.ts';
import { formatCount, quote, withLineFeeds } from '../../base/text.ts';

const MAX_CHARACTERS = 200_000;

/** By key in lower case and without `_` or `-`, so that publishDate, publish_date and PublishDate are one. */
export type Fields = Map<string, unknown>;

export interface SourceFile {
  /** None if the file has no front matter. */
  fields: Fields | undefined;
  body: string;
  linesBeforeBody: number;
}

export function toFields(value: unknown): Fields {
  const fields: Fields = new Map();
  if (!value || typeof value !== 'object' || Array.isArray(value)) return fields;
  for (const [name, item] of Object.entries(value)) {
    const key = name.toLowerCase().replace(/[_-]/g, '');
    if (fields.has(key) && !isDeepStrictEqual(fields.get(key), item)) {
      throw new EnglishRefusal(`The front matter gives ${quote(name)} twice, with different values. Keep one.`);
    }
    fields.set(key, item);
  }
  return fields;
}

/** The library's own check takes quadratic time. */
function requireUniqueKeys(document: Document): void {
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<string>();
      for (const name of items.flatMap(({ key }) => (isScalar(key) ? String(key.value) : []))) {
        if (seen.has(name)) throw new Error(`it gives ${quote(name)} twice`);
        seen.add(name);
      }
    },
  });
}

/** Data only. YAML's scalars all stay text, so that `title: 1.10` keeps its zero and `no` stays a word. */
export function parseData(
  text: string,
  format: 'yaml' | 'toml',
  { linesBefore = 0, lastKeyWins = false } = {},
): unknown {
  if (text.length > MAX_CHARACTERS)
    throw new EnglishRefusal(`The front matter is over ${formatCount(MAX_CHARACTERS)} characters.`, 'too_large');
  const source = withLineFeeds(text);
  try {
    if (format === 'toml') return parseToml(source);
    const document = parseDocument(source, {
      schema: 'failsafe',
      customTags: ['null'],
      merge: true,
      uniqueKeys: false,
      logLevel: 'error',
    });
    if (document.errors[0]) throw document.errors[0];
    if (!lastKeyWins) requireUniqueKeys(document);
    return document.toJS();
  } catch (error) {
    const line = error instanceof TomlError ? error.line : error instanceof YAMLParseError && error.linePos?.[0].line;
    const cause = (error as Error).message.replace(/( at line \d+|\n).*/s, '');
    throw new EnglishRefusal(
      `The front matter is not valid ${format.toUpperCase()}${line ? ` on line ${line + linesBefore}` : ''}: ${cause}.`,
    );
  }
}

const countLines = (text: string): number => text.match(/\r\n?|\n/g)?.length ?? 0;

export function splitFrontMatter(text: string): SourceFile {
  const [opening, fence, language] = /^\s*(---|\+\+\+)[ \t]*([a-z]+[ \t]*)?(?:\r\n?|\n)/.exec(text) ?? [];
  if (!opening) return { fields: undefined, body: text, linesBeforeBody: 0 };
  if (language && !/^(ya?ml|toml)\b/.test(language)) {
    throw new EnglishRefusal(
      `Its front matter is ${language.trim()}. Only YAML and TOML are read, and none is ever run.`,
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
  const data = parseData(text.slice(opening.length, closing.index), format, { linesBefore: countLines(opening) }) ?? {};
  if (typeof data !== 'object' || Array.isArray(data)) {
    throw new EnglishRefusal('The front matter is not a list of keys and values. Put a space after each colon.');
  }
  return {
    fields: toFields(data),
    body: text.slice(closer.lastIndex),
    linesBeforeBody: countLines(text.slice(0, closer.lastIndex)),
  };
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
