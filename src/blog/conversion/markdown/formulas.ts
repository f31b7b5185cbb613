import katex from 'katex';
import { literalsOf, replaceInProse, replaceLiterals } from '../literals.ts';
import { isMargin, lineBefore } from '../margins.ts';
import type { Markup } from '../markup.ts';

/** MathJax's delimiters, often with the backslash doubled so that Markdown leaves one. */
const DELIMITED =
  /(?<!\\)(?<slashes>\\\\?)(?:\((?<inline>[^\n]{1,1000}?)\k<slashes>\)|\[(?<display>(?:.|\n(?!\n)){1,5000}?)\k<slashes>\])/g;
/** Without one of these, `\[1\]` is only a pair of escaped brackets, and `\\(a\\)` a regular expression. */
const SIGN_OF_TEX = /\\[a-z]{2}|(?<!\\)[_^]\{|\b[a-z][_^]\w\b|^\W*[a-z] ?=/i;

function isTex(source: string): boolean {
  try {
    return !!katex.renderToString(source, { displayMode: true, strict: 'ignore', output: 'mathml' });
  } catch {
    return false;
  }
}

export function convertDelimiters(text: string, markup: Markup): string {
  const page = Object.entries(markup.variables?.page ?? {});
  const hasMath = page.some(([key, value]) => /math|katex/i.test(key) && String(value) === 'true');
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
  return replaceLiterals(text, withinLines, (source) =>
    source.includes('\n') ? source : `$${source.slice(2, -2).trim()}$`,
  );
}
