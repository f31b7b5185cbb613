import { type Loss, lossOfTag } from '../markup.ts';
import { writeLine } from './line.ts';
import { type Emphasis, linesOf, type Span, type Style } from './spans.ts';
import type { Element, Node } from './tree.ts';

/** The blocks of a body, a list item or a cell, and the paragraph that is still being written. */
export interface Flow {
  blocks: string[];
  spans: Span[];
}

/** Where an element is written, and what the elements around it ask for. */
export interface Context extends Style {
  flow: Flow;
  losses: Loss[];
  holdsMarkdown: boolean;
  isCode?: boolean;
  /** A table's cell holds lines, and no other blocks. */
  isInCell?: boolean;
  /** The language that a highlighter's wrapper names. */
  language?: string;
  write(nodes: Node[], context: Context): void;
}

export type Rule = (element: Element, context: Context) => void;

export function addSpan({ flow, emphasis, link }: Context, kind: Span['kind'], text = ''): void {
  flow.spans.push({ kind, text, emphasis, link });
}

export function emphasised(context: Context, added: Emphasis): Context {
  return { ...context, emphasis: [...new Set([...context.emphasis, added])].sort() };
}

export function endParagraph({ flow }: Context): void {
  if (!flow.spans.length) return;
  const text = linesOf(flow.spans).map(writeLine).join('\n');
  flow.spans = [];
  for (const paragraph of text.split(/\n{2,}/)) {
    const lines = paragraph.replace(/^\n|\n$/g, '');
    if (lines) flow.blocks.push(lines);
  }
}

export function addBlock(context: Context, block: string): void {
  endParagraph(context);
  if (block) context.flow.blocks.push(block);
}

/** Writes them apart from the flow that they are in. */
export function blocksOf(nodes: Node[], context: Context): string[] {
  const inner: Context = { ...context, flow: { blocks: [], spans: [] } };
  context.write(nodes, inner);
  endParagraph(inner);
  return inner.flow.blocks;
}

/** Puts `first` before the first line, and `rest` before the others. */
export function prefixed(text: string, first: string, rest: string): string {
  const lines = text.split('\n').map((line, index) => {
    const prefix = index ? rest : first;
    return line ? prefix + line : prefix.trimEnd();
  });
  return lines.join('\n');
}

export function noteLoss({ losses }: Context, { tag }: Element, outcome = 'was left out.'): void {
  losses.push(lossOfTag(tag, outcome));
}
