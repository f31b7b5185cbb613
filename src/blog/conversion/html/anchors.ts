// Only a heading can have an id here, so a link to any other place in the text leads to that place's heading.
import { type Element, findAll, isBlank, isElement, type Node, rewrite } from './tree.ts';

const HEADING = /^h[1-6]$/;
const NOT_IN_AN_ID = /[^\p{L}\p{N}\p{M}_-]+/gu;

function fragmentOf({ name, attributes: { href } }: Element): string | undefined {
  if (name !== 'a' || !href?.startsWith('#')) return undefined;
  return new URLSearchParams(`id=${href.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get('id') ?? '';
}

/** For each id, the heading that it is on or just before, or else the one that it is under. */
function headingsById(nodes: Node[]): Map<string, Element | undefined> {
  const headings = new Map<string, Element | undefined>();
  let current: Element | undefined;
  let waiting: string[] = [];
  function settle(): void {
    for (const id of waiting) if (!headings.has(id)) headings.set(id, current);
    waiting = [];
  }
  function visit(node: Node): void {
    if (!isElement(node)) {
      if (!isBlank(node)) settle();
      return;
    }
    if (HEADING.test(node.name)) current = node;
    const id = node.attributes.id ?? (node.name === 'a' ? node.attributes.name : undefined);
    if (id) waiting.push(id);
    node.children.forEach(visit);
  }
  nodes.forEach(visit);
  settle();
  return headings;
}

/**
 * Gives `data-anchor` to the headings that links point to.
 * In a part of a text, links may come from the rest and lead there, so each heading keeps its id and each link its target.
 */
export function withAnchors(nodes: Node[], isWholeText: boolean): Node[] {
  const headings = headingsById(nodes);
  const anchors = new Map<Element, string>();
  const taken = new Set<string>();
  function anchorFor(id: string): string | undefined {
    const heading = headings.get(id);
    if (!heading || anchors.has(heading)) return heading && anchors.get(heading);
    const plain = id.replace(NOT_IN_AN_ID, '-').slice(0, 100).toWellFormed();
    const anchor = taken.has(plain) ? `${plain}-${taken.size}` : plain;
    taken.add(anchor);
    anchors.set(heading, anchor);
    return anchor;
  }
  const isPermalink = (link: Element, heading: Element): boolean => headings.get(fragmentOf(link) ?? '') === heading;
  const permalinks = new Set<Element>();
  for (const heading of findAll(nodes, ({ name }) => HEADING.test(name))) {
    for (const link of findAll(heading.children, (inner) => isPermalink(inner, heading))) permalinks.add(link);
  }
  const links = findAll(nodes, (node) => fragmentOf(node) !== undefined).filter((link) => !permalinks.has(link));
  for (const id of isWholeText ? links.map(fragmentOf) : headings.keys()) anchorFor(id ?? '');

  function replace(node: Element): Node[] | undefined {
    const changed = (attributes: Element['attributes']): Node[] => [
      { ...node, attributes: { ...node.attributes, ...attributes }, children: rewrite(node.children, replace) },
    ];
    if (HEADING.test(node.name)) return changed({ 'data-anchor': anchors.get(node) ?? '' });
    if (permalinks.has(node)) return node.children.filter((child) => child !== '#' && child !== '¶');
    const id = fragmentOf(node);
    if (id === undefined) return undefined;
    const anchor = anchorFor(id);
    if (anchor) return changed({ href: `#${anchor}` });
    return isWholeText ? changed({ href: '' }) : undefined;
  }
  return rewrite(nodes, replace);
}
