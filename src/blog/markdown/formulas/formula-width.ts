/** The part of KaTeX's tree that takes up room. */
export interface FormulaNode {
  classes?: string[];
  children?: FormulaNode[];
  style?: Record<string, string | undefined>;
  text?: string;
  /** Of the first character of its text. */
  width?: number;
  italic?: number;
}

/** By the number in KaTeX's classes `size1` to `size11`. */
const FONT_SIZES = [1, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.2, 1.44, 1.728, 2.074, 2.488];
const SPACING = ['marginLeft', 'marginRight', 'paddingLeft'];
const USUAL_CHARACTER = 0.55;
/** What KaTeX's stylesheet leaves on each side of a fraction. */
const NULL_DELIMITER = 0.12;
const ZERO_WIDTH_SPACE = '\u200b';
const FULL_WIDTH = /[\u2e80-\uff60]/g;

function inEm(length: string | undefined): number {
  return length?.endsWith('em') ? Number.parseFloat(length) : 0;
}

function scaleOf(classes: string[]): number {
  if (!classes.some((name) => name.startsWith('reset-size'))) return 1;
  const [, outer, inner] = /reset-size(\d+) size(\d+)/.exec(classes.join(' ')) ?? [];
  return (FONT_SIZES[Number(inner)] ?? 1) / (FONT_SIZES[Number(outer)] ?? 1);
}

function widthOfText({ text = '', width = 0, italic = 0 }: FormulaNode): number {
  if (!text || text === ZERO_WIDTH_SPACE) return 0;
  const wide = text.match(FULL_WIDTH)?.length ?? 0;
  return italic + wide + (text.length - wide) * (text.length === 1 && width ? width : USUAL_CHARACTER);
}

function widthOf(node: FormulaNode): number {
  const { classes = [], children = [], style = {} } = node;
  if (classes.includes('nulldelimiter')) return NULL_DELIMITER;
  const isStack = classes.includes('vlist') || classes.includes('vlist-t');
  const inside = children.map(widthOf).reduce((all, one) => (isStack ? Math.max(all, one) : all + one), 0);
  const content = Math.max(inside + widthOfText(node), inEm(style.width), inEm(style.minWidth));
  return scaleOf(classes) * SPACING.reduce((sum, side) => sum + inEm(style[side]), content);
}

/** About how wide the widest part of a formula is that can't be broken across lines, with its number, in em. */
export function unbreakableWidthOf({ classes = [], children = [] }: FormulaNode): number {
  if (classes.includes('katex-mathml')) return 0;
  if (!classes.includes('katex-html')) return Math.max(0, ...children.map(unbreakableWidthOf));
  const isNumber = (part: FormulaNode): boolean => !!part.classes?.includes('tag');
  const widest = children.reduce((most, part) => (isNumber(part) ? most : Math.max(most, widthOf(part))), 0);
  return widest + widthOf(children.find(isNumber) ?? {});
}
