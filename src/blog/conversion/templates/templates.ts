import type { Loss, Markup } from '../markup.ts';
import { convertCodeTags, unescapeShortcodes } from './code-tags.ts';
import { applyRawAndComments, restoreRaw, runLiquid } from './liquid.ts';
import { convertTags } from './tags.ts';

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
      return unescapeShortcodes(convertTags(convertCodeTags(body, markup), 'shortcode', markup, losses));
    case 'Markdown':
      return restoreRaw(convertTags(convertLiquid(body, markup, losses), 'shortcode', markup, losses));
    default:
      return body;
  }
}
