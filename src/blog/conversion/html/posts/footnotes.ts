import { type Element, element, find, findAll, hasClass, type Node, rewrite, textOf } from '../tree.ts';

const LIST_CLASSES = ['footnotes', 'footnote', 'wp-block-footnotes'];

function isList(node: Element): boolean {
  return ['div', 'section', 'ol'].includes(node.name) && hasClass(node, ...LIST_CLASSES);
}

function isNote(node: Element): boolean {
  return node.name === 'li' || (node.name === 'p' && hasClass(node, 'footnote'));
}

function idOf(note: Element): string | undefined {
  const anchor = find(note, 'a')?.attributes;
  return note.attributes.id ?? anchor?.name ?? anchor?.id;
}

/** Its number, and the link back to its mark, are made anew. */
function isNumberOrLinkBack(node: Element): boolean {
  const isLinkBack = node.name === 'a' && (node.attributes.rev === 'footnote' || textOf(node).trim().startsWith('↩'));
  return isLinkBack || hasClass(node, 'footnote-number', 'footnote-delimiter', 'footnote-backref', 'reversefootnote');
}

/** Notes from a list that the text links to, and those that a shortcode wrote in place, become footnotes. */
export function withFootnotes(nodes: Node[]): Node[] {
  const listed = findAll(findAll(nodes, isList), isNote);
  const notesById = new Map(listed.map((note) => [idOf(note), note]));
  const labels = new Map<Element, string>();

  function markOf(node: Element): Node[] | undefined {
    if (isList(node)) return [node];
    const id = node.name === 'a' ? node.attributes.href?.split('#')[1] : undefined;
    const note = node.name === 'ringi-note' ? node : id && notesById.get(id);
    if (!note) return undefined;
    const label = labels.get(note) ?? String(labels.size + 1);
    labels.set(note, label);
    return [element('ringi-footnote-mark', { label })];
  }
  const marked = rewrite(nodes, markOf);

  // A note that nothing points to stays where it was, since a footnote without a mark does not show.
  const text = rewrite(marked, (node) => {
    if (!isList(node)) return undefined;
    const isEmptied = findAll([node], isNote).some((note) => labels.has(note));
    const isGone = (inner: Element): boolean => labels.has(inner) || (isEmptied && inner.name === 'hr');
    return rewrite([node], (inner) => (isGone(inner) ? [] : undefined));
  });
  const footnotes = [...labels].map(([{ children }, label]) =>
    element(
      'ringi-footnote',
      { label },
      rewrite(children, (node) => (isNumberOrLinkBack(node) ? [] : undefined)),
    ),
  );
  return [...text, ...footnotes];
}
