import { addBlock, blocksOf, type Context, endParagraph, prefixed } from './flow.ts';
import { type Element, element, find, isBlank, isNamed, type Node, rewrite, takeParts } from './tree.ts';

const LISTS = ['ul', 'ol', 'menu'];
/** A list that can start right under a line of text. */
const INTERRUPTING_LIST = /^(?:[-+]|1[.)]) \S/;

/** What stands between the items, such as a list that was indented on its own, goes with the item before it. */
function itemsOf(list: Element): Element[] {
  const items: Element[] = [];
  for (const child of list.children.filter((node) => !isBlank(node))) {
    const { parts, rest } = takeParts([child], ['li'], LISTS);
    for (const part of parts) items.push(part);
    if (parts.length && isNamed(child, 'li')) continue;
    if (!items.length) items.push(element('li'));
    items.at(-1)?.children.push(...rest);
  }
  return items;
}

function writeItem(item: Element, context: Context): string {
  const box = find({ ...item, children: item.children.filter((node) => !isNamed(node, ...LISTS)) }, 'input');
  const isTask = box?.attributes.type === 'checkbox';
  const content: Node[] = isTask ? rewrite(item.children, (node) => (node === box ? [] : undefined)) : item.children;
  const blocks = blocksOf(content, context);
  const text = blocks.map((block, index) => (index ? (INTERRUPTING_LIST.test(block) ? '\n' : '\n\n') : '') + block);
  return (isTask ? `[${'checked' in box.attributes ? 'x' : ' '}] ` : '') + text.join('');
}

export function writeList(list: Element, context: Context): void {
  endParagraph(context);
  // With the same marker, it would continue the list before it.
  const previous = context.flow.blocks.at(-1) ?? '';
  const bullet = previous.startsWith('- ') ? '+' : '-';
  const dot = /^\d+\. /.test(previous) ? ')' : '.';
  const start = /^\d{1,8}$/.test(list.attributes.start ?? '') ? Number(list.attributes.start) : 1;

  const items = itemsOf(list).map((item) => writeItem(item, context));
  const lines = items.filter(Boolean).map((text, index) => {
    const marker = list.name === 'ol' ? `${start + index}${dot} ` : `${context.isInCell ? '•' : bullet} `;
    return prefixed(text, marker, ' '.repeat(marker.length));
  });
  addBlock(context, lines.join('\n'));
}
