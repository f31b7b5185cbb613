import { type BundledLanguage, bundledLanguages, createCssVariablesTheme, getSingletonHighlighter } from 'shiki';
import { markdown } from './parser.ts';

const THEME = createCssVariablesTheme({ name: 'classes' });
// Some grammars take quadratic time in a line's length.
const LONGEST_COLOURED_LINE = 500;

const { escapeHtml } = markdown.utils;

export function isKnownLanguage(name: string): name is BundledLanguage {
  return Object.hasOwn(bundledLanguages, name);
}

/** Colours come as classes, since the Content-Security-Policy allows no inline style. */
export async function highlight(code: string, lang: BundledLanguage): Promise<string> {
  const highlighter = await getSingletonHighlighter({ themes: [THEME], langs: [lang] });
  const lines = highlighter.codeToTokensBase(code, {
    lang,
    theme: THEME,
    tokenizeMaxLineLength: LONGEST_COLOURED_LINE,
  });
  return lines
    .map((tokens) =>
      tokens
        .map(({ content, color }) => {
          const role = /--shiki-token-([a-z-]+)/.exec(color ?? '')?.[1];
          return role ? `<span class="code-${role}">${escapeHtml(content)}</span>` : escapeHtml(content);
        })
        .join(''),
    )
    .join('\n');
}
