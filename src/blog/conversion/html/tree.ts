import { Parser } from 'htmlparser2';
import { Refusal } from '../../../base/refusal.ts';
import { formatCount, withLineFeeds } from '../../../base/text.ts';
import { escapePunctuation } from '../../markdown/parsing/parser.ts';

export interface Element {
  name: string;
  attributes: Record<string, string>;
  children: Node[];
  /** Its opening tag as it was written. */
  tag: string;
}

export type Node = Element | string;

const MAX_DEPTH = 500;
export const INLINE_CODE = ['code', 'kbd', 'tt', 'samp'];
const VERBATIM = ['pre', 'xmp', 'textarea', 'script', 'style', 'svg', 'math', 'ringi-formula'];

export function element(name: string, attributes: Element['attributes'] = {}, children: Node[] = []): Element {
  return { name, attributes, children, tag: `<${name}` };
}

function append(nodes: Node[], node: Node): void {
  if (typeof node === 'string' && typeof nodes.at(-1) === 'string') nodes[nodes.length - 1] += node;
  else nodes.push(node);
}

/** Comments are left out. With `holdsMarkdown`, what an entity spelled is escaped, so that it stays text. */
export function parseHtml(source: string, holdsMarkdown = false): Node[] {
  const html = withLineFeeds(source);
  const open = [element('body')];
  const innermost = (): Element => open.at(-1) as Element;
  const parser: Parser = new Parser(
    {
      onopentag(name, written) {
        if (open.length > MAX_DEPTH) {
          throw new Refusal('body.nested_html', { count: formatCount(MAX_DEPTH) }, 'too_large');
        }
        const isDrawing = name === 'svg' || open.some((outer) => outer.name === 'svg');
        const lowered = Object.entries(written).map(([key, value]) => [key.toLowerCase(), value]);
        // SVG's names are case-sensitive.
        const attributes = isDrawing ? written : Object.fromEntries(lowered);
        const opened = { name, attributes, children: [], tag: html.slice(parser.startIndex, parser.endIndex + 1) };
        innermost().children.push(opened);
        open.push(opened);
      },
      onclosetag: () => open.pop(),
      ontext(text) {
        const isEntity = html[parser.startIndex] === '&' && html.slice(parser.startIndex, parser.endIndex + 1) !== text;
        const isEscaped =
          holdsMarkdown && isEntity && !open.some((outer) => isNamed(outer, ...VERBATIM, ...INLINE_CODE));
        append(innermost().children, isEscaped ? escapePunctuation(text) : text);
      },
    },
    { lowerCaseAttributeNames: false },
  );
  const { children } = innermost();
  parser.end(html);
  return children;
}

export function isElement(node: Node | undefined): node is Element {
  return typeof node === 'object';
}

export function isNamed(node: Node | undefined, ...names: string[]): boolean {
  return isElement(node) && names.includes(node.name);
}

export function classesOf({ attributes }: Element): string[] {
  return attributes.class?.split(/\s+/) ?? [];
}

export function hasClass(node: Node | undefined, ...names: string[]): boolean {
  return isElement(node) && !!node.attributes.class && classesOf(node).some((name) => names.includes(name));
}

/** One property of its `style`, in lower case. */
export function styleOf({ attributes }: Element, property: string): string {
  if (!attributes.style) return '';
  const declarations = attributes.style.toLowerCase().split(';');
  const value = declarations.findLast((text) => text.split(':')[0]?.trim() === property)?.split(':')[1];
  return value?.replace('!important', '').trim() ?? '';
}

/** The outermost elements that match. */
export function findAll(nodes: Node[], matches: (element: Element) => boolean, found: Element[] = []): Element[] {
  for (const node of nodes) {
    if (!isElement(node)) continue;
    if (matches(node)) found.push(node);
    else findAll(node.children, matches, found);
  }
  return found;
}

export function find({ children }: Element, ...names: string[]): Element | undefined {
  return findAll(children, ({ name }) => names.includes(name))[0];
}

export function textOf(node: Node): string {
  if (!isElement(node)) return node;
  return node.name === 'br' ? '\n' : node.children.map(textOf).join('');
}

export function isBlank(node: Node): boolean {
  return !isElement(node) && !node.trim();
}

/** Outermost first. `replace` gives what takes an element's place, or nothing to keep it and look inside. */
export function rewrite(nodes: Node[], replace: (element: Element) => Node[] | undefined): Node[] {
  const result: Node[] = [];
  for (const node of nodes) {
    const replacement = isElement(node) ? replace(node) : undefined;
    if (replacement) for (const each of replacement) append(result, each);
    else if (isElement(node) && node.children.length)
      result.push({ ...node, children: rewrite(node.children, replace) });
    else append(result, node);
  }
  return result;
}

/** Changes the children of each element whose text is prose, innermost first. */
export function rewriteProse(nodes: Node[], change: (siblings: Node[]) => Node[], skipped: string[] = []): Node[] {
  const isProse = (node: Node): node is Element => isElement(node) && !isNamed(node, ...VERBATIM, ...skipped);
  return change(
    nodes.map((node) => (isProse(node) ? { ...node, children: rewriteProse(node.children, change, skipped) } : node)),
  );
}

/**
 * Takes the elements of one name out of a list or table, but not out of those inside it.
 * After an unclosed tag, the parser puts one inside the one before it, where a browser would not.
 */
export function takeParts(nodes: Node[], names: string[], boundaries: string[]): { parts: Element[]; rest: Node[] } {
  const parts: Element[] = [];
  const take = (from: Node[]): Node[] =>
    rewrite(from, (node) => {
      if (boundaries.includes(node.name)) return [node];
      if (!names.includes(node.name)) return undefined;
      const part = { ...node };
      parts.push(part);
      part.children = take(node.children);
      return [];
    });
  return { parts, rest: take(nodes) };
}
