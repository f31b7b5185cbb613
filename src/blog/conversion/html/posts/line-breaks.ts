import { element, isNamed, type Node, rewriteProse } from '../tree.ts';

/** Makes each line feed a break. Two in a row then part paragraphs, and one beside a block shows nothing. */
export function withLineBreaks(nodes: Node[]): Node[] {
  return rewriteProse(nodes, (siblings) =>
    siblings.flatMap((node, index) => {
      if (typeof node !== 'string') return [node];
      const text = isNamed(siblings[index - 1], 'br') ? node.replace(/^[ \t]*\n/, '') : node;
      return text
        .replace(/\n{3,}/g, '\n\n')
        .split('\n')
        .flatMap((line, number) => (number ? [element('br'), line] : [line]));
    }),
  );
}
