// A macro multiplies a formula's length, and a colour's name is repeated on every symbol. Both are bounded here.
import katex, { type KatexOptions } from 'katex';
import type { Token } from 'markdown-it';
import { oneLine, shorten } from '../../../base/text.ts';
import { type FormulaNode, unbreakableWidthOf } from './formula-width.ts';
import { createArticleMacros, TooLarge } from './macros.ts';

const MAX_FORMULA = 10_000;
/** A formula's HTML is about a hundred times as long as its source. */
const HTML_ALLOWED = { always: 200_000, perCharacter: 200, atMost: 8_000_000 };

/** KaTeX makes as many columns as this argument says, and takes any text for a number. */
const UNCHECKED_COLUMNS = /\\begin\s*\{align(?:ed)?at\*?\}(?!\s*\{\d\d?\})/;

/** What `renderToString` calls before it joins the strings. KaTeX exports it without a type. */
const { __renderToDomTree: renderToTree } = katex as unknown as {
  __renderToDomTree(source: string, options: KatexOptions): FormulaNode & { toMarkup(): string };
};

/** KaTeX refuses these within a line, and MathJax doesn't. */
const DISPLAY_ONLY = /\\begin\s*\{(?:align|alignat|flalign|gather|multline|equation|split|CD)\*?\}|\\tag(?![a-zA-Z])/;
const MATHJAX_ENVIRONMENT = /\\(begin|end)\s*\{(eqnarray|flalign|multline)\*?\}/g;

/** Puts the nearest of KaTeX's environments in place of those that only MathJax has. */
function withKatexEnvironments(source: string): string {
  // An array takes only one tag for all its rows.
  const hasSeveralTags = source.indexOf('\\tag') !== source.lastIndexOf('\\tag');
  return source.replace(MATHJAX_ENVIRONMENT, (_, edge, name) => {
    if (name === 'multline') return `\\${edge}{gather*}`;
    if (name === 'flalign' || hasSeveralTags) return `\\${edge}{align*}`;
    return edge === 'begin' ? '\\begin{darray}{rcl}' : '\\end{darray}';
  });
}

function lengthOfStrings(value: unknown): number {
  if (typeof value === 'string') return value.length;
  return Object.values(value ?? {}).reduce((sum: number, part) => sum + lengthOfStrings(part), 0);
}

/** Throws the reason why a formula can't be typeset. */
function renderFormula(
  { type, content }: Token,
  room: number,
  macros: KatexOptions['macros'],
): { html: string; width: number } {
  if (content.length > MAX_FORMULA) throw new Error('it is over 10,000 characters');
  if (UNCHECKED_COLUMNS.test(content)) throw new Error('alignat takes a count of up to 99 columns');
  // GitHub and Qiita also write $`x`$.
  const source = withKatexEnvironments(content.replace(/^`(.+)`$/s, '$1'));
  const options = { displayMode: type !== 'math_inline', strict: 'ignore', maxSize: 30, globalGroup: true } as const;
  const tree = room > 0 && renderToTree(source, { ...options, macros });
  const html = tree && lengthOfStrings(tree) <= room && tree.toMarkup();
  if (!html || html.length > room) throw new TooLarge("the article's formulas are too large");
  return { html, width: unbreakableWidthOf(tree) };
}

/**
 * Gives each formula its `meta.html` and `meta.width`, or the `meta.error` for which it shows as its source,
 * and `meta.usedEarlierMacro`.
 */
export function typeset(formulas: Token[], bodyLength: number): void {
  const { always, perCharacter, atMost } = HTML_ALLOWED;
  let room = Math.min(always + perCharacter * bodyLength, atMost);
  const { macros, endFormula } = createArticleMacros(bodyLength);
  for (const formula of formulas) {
    if (DISPLAY_ONLY.test(formula.content)) formula.type = 'math_block';
    try {
      const { html, width } = renderFormula(formula, room, macros);
      room -= html.length;
      formula.meta = { html, width };
    } catch (error) {
      // Finding that out was as much work as the whole article is allowed.
      if (error instanceof TooLarge || error instanceof RangeError) room = 0;
      const reason = (error as Error).message.replace(/^KaTeX parse error: | at (position|end).*/gs, '');
      formula.meta = { error: shorten(oneLine(reason), 100) };
    }
    Object.assign(formula.meta, endFormula());
  }
}
