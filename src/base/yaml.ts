import { isScalar, LineCounter, parseDocument, type ScalarTag, visit } from 'yaml';
import { quote, withLineFeeds } from './text.ts';

/** Only the spellings that turn back into the same text. */
const BOOLEAN: ScalarTag = {
  tag: 'tag:yaml.org,2002:bool',
  default: true,
  test: /^(true|false)$/,
  resolve: (text) => text === 'true',
};

export class YamlError extends Error {
  readonly line: number;

  constructor(message: string, line: number) {
    super(message);
    this.line = line;
  }
}

/** Numbers and dates stay text, so that `1.10` keeps its zero, and `no` stays a word. */
export function parseYaml(text: string, { hasBooleans = false, lastKeyWins = false } = {}): unknown {
  const lineCounter = new LineCounter();
  const errorAt = (offset: number, message: string): YamlError =>
    new YamlError(message, lineCounter.linePos(offset).line);
  const document = parseDocument(withLineFeeds(text), {
    schema: 'failsafe',
    customTags: hasBooleans ? ['null', BOOLEAN] : ['null'],
    merge: true,
    // The library's own check takes quadratic time.
    uniqueKeys: false,
    lineCounter,
    prettyErrors: false,
    logLevel: 'error',
  });
  const [error] = document.errors;
  if (error) throw errorAt(error.pos[0], error.message);
  if (lastKeyWins) return document.toJS();
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<string>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        const name = String(key.value);
        if (seen.has(name)) throw errorAt(key.range?.[0] ?? 0, `it gives ${quote(name)} twice`);
        seen.add(name);
      }
    },
  });
  return document.toJS();
}
