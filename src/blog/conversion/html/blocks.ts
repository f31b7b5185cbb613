import { oneLine } from '../../../base/text.ts';
import { fenceFor, withoutComment } from './escape.ts';
import { addBlock, addSpan, blocksOf, type Context, emphasised, endParagraph, prefixed } from './flow.ts';
import { type Element, findAll, hasClass, isNamed, rewrite, textOf } from './tree.ts';

export function writeDivision({ children }: Element, context: Context): void {
  endParagraph(context);
  context.write(children, context);
  endParagraph(context);
}

export function writeBoldDivision(division: Element, context: Context): void {
  writeDivision(division, emphasised(context, '**'));
}

export function writeHeading(heading: Element, context: Context): void {
  if (context.isInCell) {
    writeBoldDivision(heading, context);
    return;
  }
  const lines = blocksOf(heading.children, { ...context, isInCell: true });
  // Number signs at its end would be read as closing it.
  const text = lines
    .join(' ')
    .replaceAll('\n', ' ')
    .trim()
    .replace(/(?<=^| )#+$/, '\\$&');
  const anchor = heading.attributes['data-anchor'];
  addBlock(context, text && `${'#'.repeat(Number(heading.name[1]))} ${text}${anchor ? ` {#${anchor}}` : ''}`);
}

export function writeQuotation({ children }: Element, context: Context): void {
  const text = blocksOf(children, context).join('\n\n');
  addBlock(context, text && !context.isInCell ? prefixed(text, '> ', '> ') : text);
}

export function writeDetails(details: Element, context: Context): void {
  const summary = details.children.find((node) => isNamed(node, 'summary'));
  const blocks = blocksOf(
    details.children.filter((node) => node !== summary),
    context,
  );
  const written = oneLine(textOf(summary ?? ''));
  // The title is plain text, in which a backslash would show.
  const title = withoutComment(context.holdsMarkdown ? written.replace(/\\([^\w\s])/g, '$1') : written);
  const text = blocks.join('\n\n');
  const fence = fenceFor(text, ':', 3);
  addBlock(context, [`${fence}details ${title}`.trim(), text, fence].filter(Boolean).join('\n'));
}

function isCaption(node: Element): boolean {
  return node.name === 'figcaption' || hasClass(node, 'wp-caption-text');
}

/** A caption is an italic line right under its image. Under anything else, it is a paragraph. */
export function writeFigure(figure: Element, context: Context): void {
  const captions = findAll(figure.children, (node) => isCaption(node) || node.name === 'figure').filter(isCaption);
  const taken = new Set(captions);
  const content = rewrite(figure.children, (node) => (taken.has(node) ? [] : undefined));
  const blocks = blocksOf(content, context);
  const lines = blocksOf(
    captions.map((caption) => ({ ...caption, name: 'div' })),
    emphasised(context, '*'),
  );
  const isOneImage = blocks.length === 1 && /^\[?!\[/.test(blocks[0] ?? '');
  if (isOneImage && lines.length) blocks[0] += `\n${lines.shift()}`;
  for (const block of [...blocks, ...lines]) addBlock(context, block);
}

export function writeRule(_rule: Element, context: Context): void {
  if (context.isInCell) addSpan(context, 'break');
  else addBlock(context, '***');
}

/** An element of our own. */
export function writeFootnote({ attributes, children }: Element, context: Context): void {
  addBlock(context, prefixed(blocksOf(children, context).join('\n\n'), `[^${attributes.label}]: `, '    '));
}
