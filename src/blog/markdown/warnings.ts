import type { Token } from 'markdown-it';
import { quote } from '../../base/text.ts';
import { isKnownLanguage } from './highlight.ts';
import { fenceOf } from './rules/fences.ts';
import { isFormula } from './rules/math.ts';

const PLACES_NAMED = 3;

// Known tags only, since prose is full of Array<string> and <your name>.
const TAGS =
  'a|abbr|audio|b|blockquote|center|code|d[dlt]|del|details|div|em|fig(?:ure|caption)|font|h[1-6r]|i|iframe|img|ins|kbd|li|mark|[ou]l|p|pre|rt|ruby|s|script|small|span|strong|style|su[bp]|summary|svg|table|t[dhr]|u|video';
const HTML = new RegExp(`<(?:${TAGS})(?:\\s[^<>]{0,2000})?/?>`, 'i');

const ADVICE = {
  html: ['HTML shows as text', 'Use Markdown for it, or put it in backticks if it is meant to be read.'],
  container: ['A ::: line that opens no known block shows as text', 'Use :::message, :::note or :::details.'],
  language: ['Code in an unknown language is not coloured', 'Use a usual name such as ts or sh, or text.'],
  formula: ['A broken formula shows as its source', 'Mend it, or write a dollar sign as \\$.'],
};

/** What will not look as its author meant. `lineOf` finds a piece of text in the body. */
export function warningsAbout(tokens: Token[], lineOf: (text: string) => number | undefined): string[] {
  const found = new Map<keyof typeof ADVICE, { sample: string; detail: string }[]>();
  const note = (kind: keyof typeof ADVICE, sample: string | undefined, detail = ''): void => {
    if (!sample) return;
    if (!found.has(kind)) found.set(kind, []);
    found.get(kind)?.push({ sample, detail });
  };
  for (const token of tokens) {
    if (token.type === 'fence' && !isKnownLanguage(fenceOf(token).language))
      note('language', token.markup + token.info);
    if (isFormula(token) && token.meta?.error) note('formula', token.content.trim(), `: ${token.meta.error}`);
    if (token.type !== 'text') continue;
    note('html', HTML.exec(token.content)?.[0]);
    note('container', /^:{3,}\s*\w.*/.exec(token.content)?.[0]);
  }
  return [...found].map(([kind, all]) => {
    const places = all.slice(0, PLACES_NAMED).map(({ sample, detail }) => {
      const line = lineOf(sample.split('\n')[0] ?? '');
      return `${quote(sample)}${line ? ` on line ${line}` : ''}${detail}`;
    });
    const [problem, fix] = ADVICE[kind];
    return `${problem}: ${places.join('; ')}${all.length > PLACES_NAMED ? `; and ${all.length - PLACES_NAMED} more` : ''}. ${fix}`;
  });
}
