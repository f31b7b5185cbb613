import { type Element, hasClass, type Node, rewrite, styleOf } from './tree.ts';

const NEVER_SHOWN = new Set('head title meta link style template noscript noembed datalist rp map'.split(' '));
const HIDING_CLASSES = ['screen-reader-text', 'sr-only', 'visually-hidden'];

function isHidden(element: Element): boolean {
  const { name, attributes } = element;
  if (NEVER_SHOWN.has(name) || hasClass(element, ...HIDING_CLASSES)) return true;
  // A highlighter's copy of the code, for its button.
  if (name === 'textarea' && attributes['aria-hidden'] === 'true') return true;
  if (name === 'dialog') return !('open' in attributes);
  if (name === 'input' && attributes.type === 'hidden') return true;
  if (styleOf(element, 'display') === 'none' || styleOf(element, 'visibility') === 'hidden') return true;
  return 'hidden' in attributes;
}

/** Without what the old site's readers did not see. */
export function withoutHidden(nodes: Node[]): Node[] {
  return rewrite(nodes, (element) => {
    // WordPress hides the frame of an embedded post until its script has run. The quotation before it has the link.
    if (isHidden(element) || (hasClass(element, 'wp-embedded-content') && element.name === 'iframe')) return [];
    // A drawing needs its styles and its hidden definitions.
    return element.name === 'svg' ? [element] : undefined;
  });
}
