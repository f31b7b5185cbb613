// A macro multiplies a formula's length, and a colour's name is repeated on every symbol. Both are bounded here.
import katex, { type KatexOptions } from 'katex';
import type { Token } from 'markdown-it';
import { oneLine, shorten } from '../../base/text.ts';

const MAX_FORMULA = 10_000;
/** KaTeX looks a symbol up about twice, so this leaves the longest formula room for its macros. */
const MAX_LOOKUPS = 100_000;
/** A formula's HTML is about a hundred times as long as its source. */
const HTML_ALLOWED = { always: 200_000, perCharacter: 200, atMost: 8_000_000 };

/** KaTeX makes as many columns as this argument says, and takes any text for a number. */
const UNCHECKED_COLUMNS = /\\begin\s*\{align(?:ed)?at\*?\}(?!\s*\{\d\d?\})/;

/** What `renderToString` calls before it joins the strings. KaTeX exports it without a type. */
const { __renderToDomTree: renderToTree } = katex as unknown as {
  __renderToDomTree(source: string, options: KatexOptions): { toMarkup(): string };
};

class TooLarge extends Error {}

/** KaTeX's own limit counts expansions, however long each is. It asks this object about every symbol that it reads. */
function countingMacros(): KatexOptions['macros'] {
  let lookups = 0;
  return new Proxy(
    {},
    {
      getOwnPropertyDescriptor(macros, name) {
        if (++lookups > MAX_LOOKUPS) throw new TooLarge('its macros make it too long');
        return Reflect.getOwnPropertyDescriptor(macros, name);
      },
    },
  );
}

function lengthOfStrings(value: unknown): number {
  if (typeof value === 'string') return value.length;
  return Object.values(value ?? {}).reduce((sum: number, part) => sum + lengthOfStrings(part), 0);
}

/** Throws the reason why a formula can't be typeset. */
function renderFormula({ type, content }: Token, room: number): string {
  if (content.length > MAX_FORMULA) throw new Error('it is over 10,000 characters');
  if (UNCHECKED_COLUMNS.test(content)) throw new Error('alignat takes a count of up to 99 columns');
  // GitHub and Qiita also write $`x`$.
  const source = content.replace(/^`(.+)`$/s, '$1');
  const options = { displayMode: type !== 'math_inline', strict: 'ignore', maxSize: 30 } as const;
  const tree = room > 0 && renderToTree(source, { ...options, macros: countingMacros() });
  const html = tree && lengthOfStrings(tree) <= room && tree.toMarkup();
  if (!html || html.length > room) throw new TooLarge("the article's formulas are too large");
  return html;
}

/** Gives each formula its `meta.html`, or the `meta.error` for which it shows as its source. */
export function typeset(formulas: Token[], bodyLength: number): void {
  const { always, perCharacter, atMost } = HTML_ALLOWED;
  let room = Math.min(always + perCharacter * bodyLength, atMost);
  for (const formula of formulas) {
    try {
      const html = renderFormula(formula, room);
      room -= html.length;
      formula.meta = { html };
    } catch (error) {
      // Finding that out was as much work as the whole article is allowed.
      if (error instanceof TooLarge || error instanceof RangeError) room = 0;
      const reason = (error as Error).message.replace(/^KaTeX parse error: | at (position|end).*/gs, '');
      formula.meta = { error: shorten(oneLine(reason), 100) };
    }
  }
}
