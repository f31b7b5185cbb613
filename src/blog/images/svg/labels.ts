// draw.io and Mermaid write labels as HTML in a <foreignObject>, which librsvg skips. This writes them as SVG text.
import { DomUtils, type parseDocument } from 'htmlparser2';
import stringWidth from 'string-width';
import { parseStyle, pixelsOf } from './root.ts';

export type XmlNode = ReturnType<typeof parseDocument>['children'][number];
export type XmlElement = ReturnType<typeof DomUtils.findAll>[number];

const BLOCKS = /^(br|div|p|li|tr|h\d|hr)$/;
const DEFAULT_FONT_SIZE = 16;
/** In ems. A Japanese character takes two columns. */
const COLUMN_WIDTH = 0.47;
/** A line can break after a space, and beside a character that is not ASCII. */
const WORD = /[!-~]+ ?|./gu;

export function isElement(node: XmlNode): node is XmlElement {
  return 'attribs' in node;
}

function textWithBreaks(node: XmlNode): string {
  if (!isElement(node)) return DomUtils.textContent(node).replace(/\s+/g, ' ');
  if (node.name === 'style' || node.name === 'script') return '';
  const text = node.children.map(textWithBreaks).join('');
  return BLOCKS.test(node.name) ? `\n${text}\n` : text;
}

function wrap(paragraph: string, columns: number): string[] {
  const lines = [''];
  let used = 0;
  for (const [word] of paragraph.matchAll(WORD)) {
    if (used && used + stringWidth(word.trimEnd()) > columns) {
      lines.push('');
      used = 0;
    }
    lines[lines.length - 1] += word;
    used += stringWidth(word);
  }
  return lines.map((line) => line.trim()).filter(Boolean);
}

/** The styles of the elements around the label's first words, where the inner ones win. */
function styleOf(parent: XmlElement): Map<string, string> {
  const style = parseStyle(parent.attribs.style);
  if (parent.attribs.color) style.set('color', parent.attribs.color);
  if (/^(b|strong)$/.test(parent.name)) style.set('font-weight', 'bold');
  const first = parent.children.find((child) => textWithBreaks(child).trim());
  return first && isElement(first) ? new Map([...style, ...styleOf(first)]) : style;
}

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
  /** Where the text sits in it, from 0 for the left or the top to 1 for the right or the bottom. */
  across: number;
  down: number;
}

function boxOf(label: XmlElement): Box {
  const [x = 0, y = 0, width = 0, height = 0] = ['x', 'y', 'width', 'height'].map((name) =>
    pixelsOf(label.attribs[name]),
  );
  // draw.io's label covers the whole picture, and a flex box inside places the text.
  const outer = parseStyle(label.children.find(isElement)?.attribs.style);
  if (!outer.has('padding-top') || width) return { left: x, top: y, width, height, across: 0.5, down: 0.5 };
  const length = (name: string): number => pixelsOf(outer.get(name)) ?? 0;
  const share = (name: string): number => {
    const alignment = outer.get(name) ?? '';
    return alignment.endsWith('center') ? 0.5 : Number(alignment.endsWith('end'));
  };
  return {
    left: length('margin-left'),
    top: length('padding-top'),
    width: length('width'),
    height: length('height'),
    across: share('justify-content'),
    down: share('align-items'),
  };
}

export function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** One size and one colour for the whole label. `writeText` turns a line into XML. */
export function labelAsText(label: XmlElement, writeText: (line: string) => string): string {
  const style = styleOf(label);
  const box = boxOf(label);
  const size = pixelsOf(style.get('font-size')) || DEFAULT_FONT_SIZE;
  const wraps = box.width > size && style.get('white-space') !== 'nowrap';
  const columns = wraps ? box.width / (size * COLUMN_WIDTH) : Number.POSITIVE_INFINITY;
  const lines = textWithBreaks(label)
    .split('\n')
    .flatMap((paragraph) => wrap(paragraph, columns));

  const lineHeight = size * (Number(style.get('line-height')) || 1.2);
  const x = box.left + box.width * box.across;
  const top = box.top + (box.height - lines.length * lineHeight) * box.down;
  // Of `light-dark(A, B)`, the first.
  const colour = /^(?:light-dark\()?(#\w+|\w+\([^()]*\)|\w+)/.exec(style.get('color') ?? '')?.[1];
  const declarations = Object.entries({
    'text-anchor': ['start', 'middle', 'end'][box.across * 2],
    'font-size': `${size}px`,
    'font-family': style.get('font-family'),
    'font-weight': style.get('font-weight'),
    fill: colour,
    stroke: 'none',
  }).flatMap(([name, value]) => (value ? `${name}:${value}` : []));
  const texts = lines.map((line, index) => {
    const baseline = top + (index + 0.5) * lineHeight + 0.35 * size;
    return `<text x="${x}" y="${baseline}" style="${escapeXml(declarations.join(';'))}">${writeText(line)}</text>`;
  });
  return texts.length ? `<g>${texts.join('')}</g>` : '';
}
