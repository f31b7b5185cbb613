import { createRequire } from 'node:module';
import type { MarkdownIt, StateBlock, Token } from 'markdown-it';
import { blockLine, escapeHtml } from '../parsing/parser.ts';
import { fenceOf } from './fences.ts';

// CommonJS with a `default`, which Node and bundlers import differently.
const parseFormulas: (markdown: MarkdownIt) => void = createRequire(import.meta.url)(
  '@vscode/markdown-it-katex',
).default;

/** In em. A narrower formula fits even a list in a box on a phone. */
const WIDE_FORMULA = 10;

export function isFormula({ type }: Token): boolean {
  return type.startsWith('math_');
}

/** The plugin's own rule needs the closing `$$` to end its line, and otherwise swallows or drops text. */
function displayFormula(state: StateBlock, first: number, end: number, isSilent: boolean): boolean {
  const line = (number: number): string => blockLine(state, number).trimEnd();
  if (!line(first).startsWith('$$')) return false;
  const lines = [line(first).slice(2)];
  // With text after it on the same line, it is part of a paragraph.
  if (/\$\$./s.test(lines[0] ?? '')) return false;
  if (isSilent) return true;

  let next = first + 1;
  const isInside = (): boolean => next < end && (state.isEmpty(next) || (state.sCount[next] ?? 0) >= state.blkIndent);
  while (!lines.at(-1)?.includes('$$') && isInside()) lines.push(line(next++));
  const [content = '', ...after] = lines.join('\n').split('$$');
  Object.assign(state.push('math_block', 'math', 0), { content, map: [first, next] });
  const rest = after.join('$$').trim();
  if (rest) {
    state.push('paragraph_open', 'p', 1);
    Object.assign(state.push('inline', '', 0), { content: rest, map: [next - 1, next], children: [] });
    state.push('paragraph_close', 'p', -1);
  }
  state.line = next;
  return true;
}

/** A formula's `meta.html` holds it typeset. Without that it shows as its source. */
export function math(markdown: MarkdownIt): void {
  // Its renderer is replaced below, since that hides errors.
  parseFormulas(markdown);
  markdown.block.ruler.at('math_block', displayFormula, { alt: ['paragraph', 'reference', 'blockquote', 'list'] });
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
          : `<code class="broken-formula">${escapeHtml(content.trim())}</code>`;
        const width = Math.ceil(Number(meta?.width ?? 0));
        // Paper can't scroll, so print.css scales a wide formula by this.
        const style = width > WIDE_FORMULA ? ` style="--formula-width:${width}"` : '';
        if (type !== 'math_inline') return `<span class="formula" tabindex="0"${style}>${html}</span>\n`;
        return style ? `<span class="wide-formula" tabindex="0"${style}>${html}</span>` : html;
      };
}
