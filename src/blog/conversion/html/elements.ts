// What each element becomes. One that is not named here leaves only its content.
import { isKnownLanguage } from '../../markdown/passes/highlight.ts';
import {
  writeBoldDivision,
  writeDetails,
  writeDivision,
  writeFigure,
  writeFootnote,
  writeHeading,
  writeQuotation,
  writeRule,
} from './blocks.ts';
import { languageInClass, writeCode } from './code.ts';
import { addLink, pageOfWidget, writePlayer, writeScript } from './embeds.ts';
import { addBlock, addSpan, type Context, emphasised, noteLoss, type Rule } from './flow.ts';
import { formula, writeFormula, writeMath, writeShifted } from './formulas.ts';
import { writeDrawing, writeImage } from './images.ts';
import { isLinkable } from './line.ts';
import { writeList } from './lists.ts';
import type { Emphasis } from './spans.ts';
import { writeTable } from './tables.ts';
import { type Element, find, hasClass, isElement, type Node, styleOf, textOf } from './tree.ts';

const DIVISIONS =
  'p div section article aside header footer main nav address center dl dd li fieldset hgroup tr td th caption';

const writeContent: Rule = ({ children }, context) => context.write(children, context);

const emphasise =
  (emphasis: Emphasis): Rule =>
  (element, context) =>
    writeContent(element, emphasised(context, emphasis));

const enclose =
  (opening: string, closing: string): Rule =>
  ({ children }, context) =>
    context.write([opening, ...children, closing], context);

function writeAnchor(anchor: Element, context: Context): void {
  const { title } = anchor.attributes;
  const href = anchor.attributes.href?.trim() ?? '';
  const isUsable = !!href && isLinkable(href);
  writeContent(anchor, isUsable ? { ...context, link: { href, title } } : context);
  if (isUsable || !href || /^(?:javascript|data):/i.test(href)) return;
  noteLoss(context, anchor, 'became text, since a link cannot have that address.');
  if (textOf(anchor).trim() !== href) addSpan(context, 'text', ` (${href})`);
}

function writeInlineCode(code: Element, context: Context): void {
  if (find(code, 'br', 'pre')) writeCode(find(code, 'pre') ?? code, context);
  else writeContent(code, { ...context, isCode: true });
}

function writeAbbreviation(abbreviation: Element, context: Context): void {
  const meaning = abbreviation.attributes.title?.trim();
  writeContent(abbreviation, context);
  if (meaning) addSpan(context, 'text', ` (${meaning})`);
}

function writeScriptOrFormula(script: Element, context: Context): void {
  const { type = '' } = script.attributes;
  if (type.startsWith('math/tex')) writeFormula(formula(textOf(script), type.includes('display')), context);
  else writeScript(script, context);
}

function writeInput(input: Element, context: Context): void {
  if (input.attributes.type === 'checkbox') addSpan(context, 'text', 'checked' in input.attributes ? '☑' : '☐');
  else noteLoss(context, input);
}

const RULES_BY_NAMES: Record<string, Rule> = {
  [DIVISIONS]: writeDivision,
  'dt legend summary': writeBoldDivision,
  'h1 h2 h3 h4 h5 h6': writeHeading,
  'ul ol menu': writeList,
  'pre xmp textarea': writeCode,
  blockquote: writeQuotation,
  details: writeDetails,
  figure: writeFigure,
  figcaption: (caption, context) => writeDivision(caption, emphasised(context, '*')),
  table: writeTable,
  hr: writeRule,
  br: (_, context) => addSpan(context, 'break'),
  a: writeAnchor,
  'b strong mark': emphasise('**'),
  'i em cite dfn var': emphasise('*'),
  's del strike': emphasise('~~'),
  'code kbd tt samp': writeInlineCode,
  'sup sub': writeShifted,
  q: enclose('“', '”'),
  rt: enclose('（', '）'),
  'abbr acronym': writeAbbreviation,
  img: writeImage,
  svg: writeDrawing,
  math: writeMath,
  'iframe video audio object embed': writePlayer,
  script: writeScriptOrFormula,
  input: writeInput,
  'form select canvas applet': (element, context) => noteLoss(context, element),
  'ringi-formula': writeFormula,
  'ringi-footnote': writeFootnote,
  'ringi-footnote-mark': ({ attributes }, context) =>
    addSpan({ ...context, emphasis: [], link: undefined }, 'markdown', `[^${attributes.label}]`),
};

const RULES = new Map(
  Object.entries(RULES_BY_NAMES).flatMap(([names, rule]) => names.split(' ').map((name) => [name, rule] as const)),
);

function ruleFor(element: Element): Rule {
  if (hasClass(element, 'wp-caption')) return writeFigure;
  if (hasClass(element, 'mermaid')) return writeCode;
  // KaTeX draws what its MathML already says.
  if (hasClass(element, 'katex-html')) return () => {};
  // Google Docs wraps all that is pasted from it in such a `<b>`.
  if (element.name === 'b' && styleOf(element, 'font-weight') === 'normal') return writeContent;
  return RULES.get(element.name) ?? writeContent;
}

function styled(element: Element, context: Context): Context {
  const language = languageInClass(element);
  let result = language && isKnownLanguage(language.toLowerCase()) ? { ...context, language } : context;
  if (!element.attributes.style || !['span', 'font', 'p'].includes(element.name)) return result;
  if (/^(bold|[6-9]00)/.test(styleOf(element, 'font-weight'))) result = emphasised(result, '**');
  if (styleOf(element, 'font-style') === 'italic') result = emphasised(result, '*');
  if (styleOf(element, 'text-decoration').includes('line-through')) result = emphasised(result, '~~');
  return result;
}

/** After a blank line, Markdown inside an element is whole blocks, whose lines count. */
function writeProse(text: string, context: Context): void {
  const [first = '', ...blocks] = text.split(/\n[ \t]*\n/);
  const isLastInline = !blocks.at(-1)?.trim().includes('\n');
  const last = isLastInline ? (blocks.pop() ?? '') : '';
  addSpan(context, 'prose', first);
  if (first !== text) addBlock(context, blocks.join('\n\n').replace(/^\n+/, '').trimEnd());
  addSpan(context, 'prose', last);
}

export function writeNodes(nodes: Node[], context: Context): void {
  for (const node of nodes) {
    if (isElement(node)) {
      const page = pageOfWidget(node);
      if (page) addLink(context, page);
      else ruleFor(node)(node, styled(node, context));
    } else if (context.isCode) addSpan(context, 'code', node);
    else if (context.holdsMarkdown) writeProse(node, context);
    else addSpan(context, 'text', node);
  }
}
