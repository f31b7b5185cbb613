import type { Token } from 'markdown-it';
import { isDiagram } from '../rules/fences.ts';
import { isFormula } from '../rules/math.ts';

/** MathML that places symbols above or below each other, and so can't be read out in a line. */
const STACKED = /<m(?:frac|sub|sup|sqrt|root|over|under|table|enclose|phantom)/;
const ESCAPES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#x27;': "'" };

const DIAGRAM_SETTINGS = /^---\n.*?\n---|%%\{[^%]*|(?<=^|\n)[ \t]*(?:%%|(?:style|classDef|linkStyle|click) )[^\n]*/gs;
/** Words in quotes, in brackets, between bars or after a colon, and any that are not ASCII. */
const DIAGRAM_LABEL = /(?<=["[({|]|: )[\p{L}\p{N}][^"[\](){}|<>;\n]*|[^\s!-~]+/gu;

/** What a reader reads of a token, with each formula and diagram as its source. */
export function textOf({ type, content, children }: Token): string {
  if (type === 'inline') return (children ?? []).map(textOf).join('');
  if (type.endsWith('break')) return ' ';
  return /^(text|emoji|code_inline|fence|code_block|math_.*)$/.test(type) ? content : '';
}

/** Its symbols where they stand in a line, as in `α≤1`. Otherwise an ellipsis, and any words that it has. */
function formulaAsText({ meta }: Token): string {
  const mathml = /<math.*?(?=<annotation)/s.exec(String(meta?.html))?.[0];
  if (!mathml) return '…';
  const words = mathml.match(/(?<=<mtext>)[^<]+/g)?.filter((word) => /\p{L}/u.test(word)) ?? [];
  const text = STACKED.test(mathml) ? ['…', ...words].join(' ') : mathml.replace(/<[^>]*>|\p{Cf}/gu, '');
  return text.replace(/&[#\w]+;/g, (written) => ESCAPES[written] ?? written);
}

function labelsOf({ content }: Token): string {
  const labels = content.replace(DIAGRAM_SETTINGS, '').match(DIAGRAM_LABEL) ?? [];
  return [...new Set(labels.map((label) => label.trim()))].join(' / ');
}

/** The same with no TeX or Mermaid, for text that is shown away from its article. */
export function plainTextOf(token: Token): string {
  if (token.type === 'inline') return (token.children ?? []).map(plainTextOf).join('');
  if (isFormula(token)) return formulaAsText(token);
  return isDiagram(token) ? labelsOf(token) : textOf(token);
}

/** What `plainTextOf` leaves out. */
export function sourcesOf(tokens: Token[]): string[] {
  return tokens.flatMap((token) =>
    isFormula(token) || isDiagram(token) ? token.content : sourcesOf(token.children ?? []),
  );
}
