import katex from 'katex';
import { dialect } from '../../markdown/parsing/dialect.ts';
import { replaceRanges } from '../../markdown/ranges.ts';
import { FILLER, literalsOf, replaceInProse } from '../literals.ts';
import { isMargin, lineBefore } from '../margins.ts';
import type { Markup } from '../markup.ts';

/** MathJax's delimiters, often with the backslash doubled so that Markdown leaves one. */
const DELIMITED =
  /(?<!\\)(?<slashes>\\\\?)(?:\((?<inline>[^\n]{1,1000}?)\k<slashes>\)|\[(?<display>(?:.|\n(?!\n)){1,5000}?)\k<slashes>\])/g;
/** Without one of these, `\[1\]` is only a pair of escaped brackets, and `\\(a\\)` a regular expression. */
const SIGN_OF_TEX = /\\[a-z]{2}|(?<!\\)[_^]\{|\b[a-z][_^]\w\b|^\W*[a-z] ?=/i;

function hasMathSetting({ variables }: Markup): boolean {
  const { params } = (variables?.site ?? {}) as { params?: object };
  const settings = [variables?.page, variables?.site, params].flatMap((level) => Object.entries(level ?? {}));
  return settings.some(([key, value]) => /math|katex/i.test(key) && String(value) === 'true');
}

function isTex(source: string): boolean {
  try {
    return !!katex.renderToString(source, { displayMode: true, strict: 'ignore', output: 'mathml' });
  } catch {
    return false;
  }
}

export function convertDelimiters(text: string, markup: Markup): string {
  const hasMath = hasMathSetting(markup);
  return replaceInProse(text, markup, DELIMITED, ({ slashes, inline, display }, source, index) => {
    // Within a line, these are how Markdown escapes brackets.
    if (display && slashes === '\\' && !isMargin(lineBefore(text, index))) return source;
    const written = inline ?? display ?? '';
    const tex = slashes === '\\\\' ? written.replace(/\\([\\_*])/g, '$1') : written;
    if (!(SIGN_OF_TEX.test(tex) || (hasMath && inline)) || !isTex(tex)) return source;
    return inline ? `$${tex.trim()}$` : `$$${tex}$$`;
  });
}

/** In Kramdown, `$$x$$` is a formula of its own only if it is a whole paragraph. */
export function convertKramdownFormulas(text: string, markup: Markup): string {
  const withinLines = literalsOf(text, markup).filter(({ kind, token, start, end }) => {
    const isAlone = isMargin(lineBefore(text, start)) && /^[ \t]*(\n|$)/.test(text.slice(end, end + 100));
    return kind === 'formula' && !token && text.startsWith('$$', start) && !isAlone;
  });
  // Beside a letter, a single dollar sign is text.
  const apart = (index: number): string => (/\w/.test(text.charAt(index)) ? '&NoBreak;' : '');
  return replaceRanges(text, withinLines, (source, { start, end }) =>
    source.includes('\n') ? source : `${apart(start - 1)}$${source.slice(2, -2).trim()}$${apart(end)}`,
  );
}

/** Japanese, a shell's or PHP's variable, jQuery, or words: what stands between two dollar signs that are text. */
const SIGN_OF_TEXT = [
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}、。，`]/u,
  /^_[A-Z]{3}|^[A-Z_]{3,}[/:]/,
  /^\.[a-z]{2}|^\(["']/,
  /[a-z]{3} [a-z]{2}| [a-z]{2,} $/,
];

/** On a site that may have had no formulas, two dollar signs make one only if what is between them may be TeX. */
export function escapeDollars(text: string, markup: Markup): string {
  if (!text.includes('$') || hasMathSetting(markup)) return text;
  const formulas = dialect.parse(text, {}).flatMap(({ children }) => children ?? []);
  const isText = (tex: string): boolean =>
    SIGN_OF_TEXT.some((sign) => sign.test(tex)) && !/\\[a-z]{2}|[=^]|_\{|^\s*[a-z]\s*$/i.test(tex);
  const texts = new Set(
    formulas.flatMap(({ type, content }) => (type === 'math_inline' && isText(content) ? content : [])),
  );
  if (!texts.size) return text;
  const code = literalsOf(text, markup).filter(({ kind }) => kind !== 'formula');
  const prose = replaceRanges(text, code, (source) => FILLER.repeat(source.length));
  // An address keeps its own.
  return text.replace(/(?<!\\|:\/\/\S{0,500})\$/g, (sign, index) => {
    if (prose[index] !== sign) return sign;
    const opens = texts.has(text.slice(index + 1, text.indexOf(sign, index + 1)));
    return opens || texts.has(text.slice(text.lastIndexOf(sign, index - 1) + 1, index)) ? '\\$' : sign;
  });
}

/** Where Markdown was read before the formulas, their backslashes had to be doubled. */
export function halveBackslashes(text: string, markup: Markup): string {
  if (!text.includes('\\\\')) return text;
  const isKramdownFormula = (start: number): boolean => markup.generator === 'Jekyll' && text.startsWith('$$', start);
  const formulas = literalsOf(text, markup).filter(
    ({ kind, token, start }) => kind === 'formula' && !token && !isKramdownFormula(start),
  );
  return replaceRanges(text, formulas, (source) =>
    /(?<!\\)\\\\[}%#,;]|\\{4}/.test(source) ? source.replace(/\\([\\_*])/g, '$1') : source,
  );
}
