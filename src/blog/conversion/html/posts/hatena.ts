// What Hatena adds to a post. Posts that once moved from there have it on any site.
import { type Element, element, find, hasClass, isBlank, isNamed, type Node, rewrite, rewriteProse } from '../tree.ts';

const KEYWORD_PAGE = /^(?:https?:)?\/\/(?:[\w-]+\.)+hatena\.ne\.jp\/keyword\//;

function isKeywordLink(node: Element): boolean {
  return hasClass(node, 'keyword', 'okeyword') && KEYWORD_PAGE.test(node.attributes.href ?? '');
}

/** The citation after a card or a player has the address that the author gave, which the frame's may not tell. */
function joinCitations(siblings: Node[]): Node[] {
  const result: Node[] = [];
  for (const node of siblings) {
    const href = hasClass(node, 'hatena-citation') ? find(node as Element, 'a')?.attributes.href : undefined;
    const last = href ? result.findLastIndex((earlier) => !isBlank(earlier)) : -1;
    if (href && isNamed(result[last], 'iframe', 'script'))
      result[last] = element('p', {}, [element('a', { href }, [href])]);
    else result.push(node);
  }
  return result;
}

export function withoutHatenaExtras(nodes: Node[]): Node[] {
  const plain = rewrite(nodes, (node) => {
    if (isKeywordLink(node)) return node.children;
    // The blog makes its own table of contents, and an Amazon box links its title already.
    return hasClass(node, 'table-of-contents', 'asin-detail-buy') ? [] : undefined;
  });
  return rewriteProse(plain, joinCitations);
}
