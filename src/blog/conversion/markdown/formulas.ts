import { literalsOf, replaceInProse, replaceLiterals } from '../literals.ts';
import { isMargin, lineBefore } from '../margins.ts';
import type { Markup } from '../markup.ts';

/** MathJax's delimiters, often with the backslash doubled so that Markdown leaves one. */
const DELIMITED =
  /(?<!\\)(?<slashes>\\\\?)(?:\((?<inline>[^\n]{1,1000}?)\k<slashes>\)|\[(?<display>(?:.|\n(?!\n)){1,5000}?)\k<slashes>\])/g;
/** Without one of these, `\[1\]` is only a pair of escaped brackets. */
const SIGN_OF_TEX = /\\[a-z]{2}|[\^=]|_[{\w]/i;

export function convertDelimiters(text: string, markup: Markup): string {
  return replaceInProse(text, markup, DELIMITED, ({ slashes, inline, display }, source) => {
    const written = inline ?? display ?? '';
    const isDoubled = slashes === '\\\\';
    if (!SIGN_OF_TEX.test(written) && !(inline && isDoubled)) return source;
    const tex = isDoubled ? written.replace(/\\([\\_*])/g, '$1') : written;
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
