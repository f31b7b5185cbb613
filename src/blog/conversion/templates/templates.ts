import type { Loss, Markup } from '../markup.ts';
import { convertCodeTags } from './code-tags.ts';
import { applyRawAndComments, restoreRaw, runLiquid } from './liquid.ts';
import { convertTags } from './tags.ts';

/** How a Hugo site shows a shortcode as an example. Hugo takes the comment marks out, also in code. */
const ESCAPED_SHORTCODE = /(\{\{[<%])\/\*(.{0,2000}?)\*\/([>%]\}\})/gs;

function convertLiquid(body: string, markup: Markup, losses: Loss[]): string {
  const text = convertCodeTags(applyRawAndComments(body, markup), markup);
  return convertTags(runLiquid(text, markup, losses), 'liquid', markup, losses);
}

/** The generator's own tags, which it read before any Markdown. A plain folder may have those of any. */
export function convertTemplates(body: string, markup: Markup, losses: Loss[]): string {
  if (!/\{[{%]/.test(body)) return body;
  const { render_with_liquid } = (markup.variables?.page ?? {}) as { render_with_liquid?: unknown };
  switch (markup.generator) {
    case 'Jekyll':
      return String(render_with_liquid) === 'false' ? body : restoreRaw(convertLiquid(body, markup, losses));
    case 'Hugo':
      return convertTags(convertCodeTags(body, markup), 'shortcode', markup, losses).replace(
        ESCAPED_SHORTCODE,
        '$1$2$3',
      );
    case 'Markdown':
      return restoreRaw(convertTags(convertLiquid(body, markup, losses), 'shortcode', markup, losses));
    default:
      return body;
  }
}
