import type { Token } from 'markdown-it';
import type { Message } from '../../../base/message.ts';
import { joinMessages, message } from '../../../base/message.ts';
import { quote } from '../../../base/text.ts';
import { fenceOf } from '../rules/fences.ts';
import { isFormula } from '../rules/math.ts';
import { isKnownLanguage } from './highlight.ts';

const PLACES_NAMED = 3;

// Known tags only, since prose is full of Array<string> and <your name>.
const TAGS =
  'a|abbr|audio|b|blockquote|center|code|d[dlt]|del|details|div|em|fig(?:ure|caption)|font|h[1-6r]|i|iframe|img|ins|kbd|li|mark|[ou]l|p|pre|rt|ruby|s|script|small|span|strong|style|su[bp]|summary|svg|table|t[dhr]|u|video';
export const HTML_TAG = new RegExp(`<(?:${TAGS})(?:\\s[^<>]{0,2000})?/?>`, 'i');

type Problem = 'html' | 'container' | 'language' | 'formula';

/** Each token, with the line on which its block starts. */
function* withLines(blocks: Token[]): Generator<[Token, number]> {
  let start = 0;
  for (const block of blocks) {
    start = block.map?.[0] ?? start;
    for (const token of block.children ?? [block]) yield [token, start];
  }
}

/** What will not look as its author meant. `aligned` has the body's lines, with the comments blank. */
export function warningsAbout(blocks: Token[], aligned: string): Message[] {
  const found = new Map<Problem, { sample: string; detail: string; start: number }[]>();
  let start = 0;
  const note = (kind: Problem, sample: string | undefined, detail = ''): void => {
    if (!sample) return;
    if (!found.has(kind)) found.set(kind, []);
    found.get(kind)?.push({ sample, detail, start });
  };
  for (const [token, line] of withLines(blocks)) {
    start = line;
    if (token.type === 'fence' && !isKnownLanguage(fenceOf(token).language))
      note('language', token.markup + token.info);
    if (isFormula(token) && token.meta?.error) note('formula', token.content.trim(), `${token.meta.error}`);
    if (token.type !== 'text') continue;
    note('html', HTML_TAG.exec(token.content)?.[0]);
    note('container', /^:{3,}\s*\w.*/.exec(token.content)?.[0]);
  }
  return [...found].map(([kind, all]) => {
    const lines = aligned.split('\n');
    const places = all.slice(0, PLACES_NAMED).map(({ sample, detail, start }) => {
      const [piece = ''] = sample.split('\n');
      // Comments can only move it to a later line. It is then removed, so that a repeat is found on its own line.
      const line = lines.findIndex((text, index) => index >= start && text.includes(piece)) + 1;
      if (line) lines[line - 1] = lines[line - 1]?.replace(piece, '') ?? '';
      const place = line
        ? message('place.on_line', { sample: quote(sample), line })
        : message('untranslated', { text: quote(sample) });
      return detail ? message('place.with_detail', { place, detail }) : place;
    });
    if (all.length > PLACES_NAMED) places.push(message('place.more', { count: all.length - PLACES_NAMED }));
    return message(`body.${kind}`, { places: joinMessages('list.next', places) });
  });
}
