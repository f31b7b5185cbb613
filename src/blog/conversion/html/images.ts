import { oneLine } from '../../../base/text.ts';
import { escapeHtml } from '../../markdown/parsing/parser.ts';
import { escapeAddress, escapeText, titleSuffix } from './escape.ts';
import { addSpan, type Context, noteLoss } from './flow.ts';
import { formula, texOfImage, writeFormula } from './formulas.ts';
import { isLinkable } from './line.ts';
import { type Element, find, hasClass, isElement, type Node, styleOf, textOf } from './tree.ts';

/** Where scripts that load images late keep the real address. */
const LAZY_SOURCES = ['data-src', 'data-lazy-src', 'data-original'];
const LENGTH = /^(?<number>\d{1,4})(?:\.\d+)?\s*(?<unit>px|%)?$/;
/** Hatena Fotolife gives an image its own id as a text. */
const FOTOLIFE_ID = /^f:id:[\w-]+:\d+/;

function lengthOf(image: Element, side: 'width' | 'height'): string {
  const written = styleOf(image, side) || (image.attributes[side] ?? '');
  const { number, unit } = LENGTH.exec(written.trim())?.groups ?? {};
  return number ? `${Number(number)}${unit === '%' ? '%' : ''}` : '';
}

function sizeSuffix(image: Element): string {
  const [width, height] = [lengthOf(image, 'width'), lengthOf(image, 'height')];
  if (width.endsWith('%') && Number.parseInt(width, 10) >= 100) return '';
  if (Number.parseInt(width, 10)) return ` =${width}x`;
  return Number(height) ? ` =x${height}` : '';
}

function addImage(context: Context, alt: string, target: string): void {
  addSpan({ ...context, emphasis: [] }, 'markdown', `![${escapeText(oneLine(alt))}](${target})`);
}

export function writeImage(image: Element, context: Context): void {
  const { attributes } = image;
  const described = (text = ''): string => (FOTOLIFE_ID.test(text) ? '' : text);
  const [alt, title] = [described(attributes.alt), described(attributes.title)];
  const isCounter = ['0', '1'].includes(lengthOf(image, 'width')) && ['0', '1'].includes(lengthOf(image, 'height'));
  if (isCounter) return;

  const firstOfSet = attributes.srcset?.trim().split(/,?\s/)[0];
  const source = [...LAZY_SOURCES.map((name) => attributes[name]), attributes.src, firstOfSet].find(Boolean)?.trim();
  const isEmoji = hasClass(image, 'emoji', 'wp-smiley') && /\p{Extended_Pictographic}/u.test(alt);
  const tex = source && texOfImage(source);
  if (tex) writeFormula(formula(tex, false), context);
  else if (!source || isEmoji) addSpan(context, 'text', alt);
  else if (!/^data:image\//i.test(source) && !isLinkable(source)) noteLoss(context, image);
  else addImage(context, alt, escapeAddress(source) + titleSuffix(title === alt ? '' : title) + sizeSuffix(image));
}

function toXml(node: Node): string {
  if (!isElement(node)) return escapeHtml(node);
  const attributes = Object.entries(node.attributes).map(([name, value]) => ` ${name}="${escapeHtml(value)}"`);
  return `<${node.name}${attributes.join('')}>${node.children.map(toXml).join('')}</${node.name}>`;
}

export function writeDrawing(svg: Element, context: Context): void {
  // An icon from the page's own set draws nothing by itself.
  const isIcon =
    svg.attributes['aria-hidden'] === 'true' || svg.children.every((node) => !isElement(node) || node.name === 'use');
  if (isIcon) return;
  const namespaces = { xmlns: 'http://www.w3.org/2000/svg', 'xmlns:xlink': 'http://www.w3.org/1999/xlink' };
  const xml = toXml({ ...svg, attributes: { ...svg.attributes, ...namespaces } });
  const alt = svg.attributes['aria-label'] ?? textOf(find(svg, 'title') ?? '');
  addImage(context, alt, `data:image/svg+xml;base64,${Buffer.from(xml).toString('base64')}`);
}
