import { codePointName, findInvisibles } from '../../base/invisible.ts';
import { createParser } from '../markdown/parser.ts';
import { CONTENT_FIELDS, type Content } from './content.ts';

const MOST_REPORTED = 20;

export interface Spot {
  field: (typeof CONTENT_FIELDS)[number];
  line: number;
  /** A kind of credential, or the name of a character. */
  what: string;
}

export interface Hidden {
  credentials: Spot[];
  invisibles: Spot[];
  invisibleCount: number;
}

async function credentialsIn(text: string): Promise<{ index: number; what: string }[]> {
  const [{ lintSource }, { creator }] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
  ]);
  // Without its filter, which lets the text itself turn the scan off with a comment.
  const rules = creator.rules
    .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
    .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } }));
  // Its patterns want a gap around a key, and neither Japanese nor _italics_ leave one.
  const content = text
    .replace(/[^\n -~]/g, ' ')
    .replace(
      /(?<![\w-])(_{1,3})([^\s_]\S{0,300}?)\1(?![\w-])/g,
      (_, { length }, word) => ' '.repeat(length) + word + ' '.repeat(length),
    );
  const { messages } = await lintSource({
    source: { content, filePath: 'article.md', contentType: 'text' },
    options: { config: { rules } },
  });
  return [
    ...messages.map(({ range, ruleId }) => ({
      index: range[0],
      what: ruleId.replace('@secretlint/secretlint-rule-', ''),
    })),
    ...Array.from(content.matchAll(/ringi_[\w-]{43}/g), ({ index }) => ({ index, what: 'ringi' })),
  ];
}

const { unescapeAll } = createParser().utils;

/** Readers get `&#x200B;` and `\_` as the characters that they stand for. Every line keeps its number. */
function decoded(body: string): string {
  return body
    .split(/\r\n?|\n/)
    .map((line) => unescapeAll(line).replaceAll('\n', ' '))
    .join('\n');
}

/** What a reader of the preview would not notice, in every field. */
export async function findHidden(content: Content): Promise<Hidden> {
  const hidden: Hidden = { credentials: [], invisibles: [], invisibleCount: 0 };
  for (const field of CONTENT_FIELDS) {
    const text = field === 'body' ? decoded(content.body) : String(content[field] ?? '');
    const add = (spots: Spot[], index: number, what: string): void => {
      if (spots.length < MOST_REPORTED) spots.push({ field, what, line: text.slice(0, index).split('\n').length });
    };
    for (const { index, what } of text ? await credentialsIn(text) : []) add(hidden.credentials, index, what);
    for (const { index, character } of findInvisibles(text)) {
      hidden.invisibleCount++;
      add(hidden.invisibles, index, codePointName(character));
    }
  }
  return hidden;
}
