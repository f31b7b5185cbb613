import type { Converted, Loss } from '../markup.ts';
import { withAnchors } from './anchors.ts';
import { writeNodes } from './elements.ts';
import { blocksOf } from './flow.ts';
import { withoutHidden } from './hidden.ts';
import { type Node, parseHtml } from './tree.ts';

export function treeToMarkdown(nodes: Node[], holdsMarkdown = false): Converted {
  const losses: Loss[] = [];
  const shown = withAnchors(withoutHidden(nodes), !holdsMarkdown);
  const flow = { blocks: [], spans: [] };
  const blocks = blocksOf(shown, { flow, losses, holdsMarkdown, emphasis: [], write: writeNodes });
  return { text: blocks.join('\n\n'), losses };
}

/** With `holdsMarkdown`, the HTML is a part of a Markdown text, and the text in it is Markdown already. */
export function htmlToMarkdown(html: string, { holdsMarkdown = false }: { holdsMarkdown?: boolean } = {}): Converted {
  return treeToMarkdown(parseHtml(html, holdsMarkdown), holdsMarkdown);
}
