import { createRequire } from 'node:module';
import katex from 'katex';
import type { MarkdownIt, Token } from 'markdown-it';
import { fenceOf } from './fences.ts';

// CommonJS with a `default`, which Node and bundlers import differently.
const parseFormulas: (markdown: MarkdownIt) => void = createRequire(import.meta.url)(
  '@vscode/markdown-it-katex',
).default;

/** A formula's HTML is about a hundred times as long as its source. */
const MAX_FORMULA = 10_000;

export function isFormula({ type }: Token): boolean {
  return type.startsWith('math_');
}

/** Throws KaTeX's reason for a broken formula. */
export function renderFormula({ type, content }: Token): string {
  if (content.length > MAX_FORMULA) throw new Error('it is over 10,000 characters');
  // GitHub and Qiita also write $`x`$.
  const source = content.replace(/^`(.+)`$/s, '$1');
  return katex.renderToString(source, { displayMode: type !== 'math_inline', strict: 'ignore', maxSize: 30 });
}

/** A formula's `meta.html` holds it typeset. Without that it shows as its source. */
export function math(markdown: MarkdownIt): void {
  // Its renderer is replaced below, since that hides errors.
  parseFormulas(markdown);
  markdown.core.ruler.after('block', 'math_fence', ({ tokens }) => {
    for (const token of tokens)
      if (token.type === 'fence' && fenceOf(token).language === 'math') token.type = 'math_block';
  });
  const { rules } = markdown.renderer;
  rules.math_inline =
    rules.math_inline_block =
    rules.math_block =
      (tokens, index) => {
        const { type, content, meta } = tokens[index] as Token;
        const html = meta?.html
          ? `${meta.html}<wbr>`
          : `<code class="broken-formula">${markdown.utils.escapeHtml(content.trim())}</code>`;
        return type === 'math_inline' ? html : `<span class="formula" tabindex="0">${html}</span>\n`;
      };
}
