import { setImmediate } from 'node:timers/promises';
import {
  type BundledLanguage,
  bundledLanguages,
  createCssVariablesTheme,
  type GrammarState,
  getSingletonHighlighter,
  type ThemedToken,
} from 'shiki';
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
  const lines: string[] = [];
  let grammarState: GrammarState | undefined;
  for (const line of code.split('\n')) {
    const tokens = highlighter.codeToTokensBase(line, {
      lang,
      theme: THEME,
      tokenizeMaxLineLength: LONGEST_COLOURED_LINE,
      grammarState,
    });
    grammarState = highlighter.getLastGrammarState(tokens);
    lines.push(tokens.flat().map(toHtml).join(''));
    // A long block can take seconds, so other requests are let in between its lines.
    await setImmediate();
  }
  return lines.join('\n');
}

function toHtml({ content, color }: ThemedToken): string {
  const role = /--shiki-token-([a-z-]+)/.exec(color ?? '')?.[1];
  return role ? `<span class="code-${role}">${escapeHtml(content)}</span>` : escapeHtml(content);
}
