import { ElementType, parseDocument } from 'htmlparser2';
import { applySplices, type Splice } from '../../markdown/ranges.ts';
import { escapeXml, isElement, labelAsText, type XmlNode } from './labels.ts';
import { findVariables, resolveVariables } from './variables.ts';

export const JAPANESE_FONT = 'BIZ UDPGothic';

const JAPANESE = /[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Han}\u3001-\u303f\u30fb\u30fc\uff01-\uff9f]+/gu;
/** draw.io adds "Text is not SVG - cannot display" as a link to this page. */
const DRAWIO_NOTICE = '/svg-export-text-problems';

/** Left to itself, the machine may choose a Chinese font. */
function withJapaneseFont(text: string): string {
  return escapeXml(text).replace(JAPANESE, `<tspan style="font-family:'${JAPANESE_FONT}'">$&</tspan>`);
}

function replacementFor(node: XmlNode): string | undefined {
  if (node.type === ElementType.Text) {
    const isDrawn = node.parent && isElement(node.parent) && /^(text|tspan)$/.test(node.parent.name);
    return isDrawn && node.data.search(JAPANESE) >= 0 ? withJapaneseFont(node.data) : undefined;
  }
  if (!isElement(node)) return undefined;
  if (node.name === 'foreignObject') return labelAsText(node, withJapaneseFont);
  return node.name === 'a' && node.attribs['xlink:href']?.endsWith(DRAWIO_NOTICE) ? '' : undefined;
}

/** Changes what librsvg would draw wrongly, and leaves all else as it was written. */
export function prepareSvg(svg: string): string {
  const variables = findVariables(svg);
  const splices: Splice[] = [];
  function visit(node: XmlNode): void {
    const [start, end] = [node.startIndex as number, (node.endIndex as number) + 1];
    const replacement = replacementFor(node);
    if (replacement !== undefined) splices.push({ start, end, text: replacement });
    else if (isElement(node)) {
      const children = node.name === 'style' ? [] : node.children;
      const endOfStyles = children[0]?.startIndex ?? end;
      splices.push({ start, end: endOfStyles, text: resolveVariables(svg.slice(start, endOfStyles), variables) });
      children.forEach(visit);
    }
  }
  parseDocument(svg, { xmlMode: true, withStartIndices: true, withEndIndices: true }).children.forEach(visit);
  return applySplices(svg, splices);
}
