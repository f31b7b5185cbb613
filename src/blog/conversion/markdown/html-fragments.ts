import { htmlToMarkdown } from '../html/to-markdown.ts';
import { type Literal, literalsOf, replaceLiterals } from '../literals.ts';
import { lineBefore } from '../margins.ts';
import type { Loss, Markup } from '../markup.ts';
import { codeElement } from '../templates/code-tags.ts';

const PLACEHOLDER = /\uE0F0(\d+)\uE0F1/g;

/** An element that was cut out of Markdown. Its code and formulas come through as they are. */
export function convertFragment(html: string, markup: Markup, losses: Loss[]): string {
  const kept: string[] = [];
  function protect(source: string, { kind, token }: Literal): string {
    if (kind === 'fence') return codeElement(token?.content ?? '', token?.info.trim() ?? '');
    return kind === 'span' || kind === 'formula' ? `\uE0F0${kept.push(source) - 1}\uE0F1` : source;
  }
  // Within <code>, a backtick or a dollar sign is the code's own.
  const isCode = /^<(code|kbd|tt|samp)\b/i.test(html);
  const converted = htmlToMarkdown(isCode ? html : replaceLiterals(html, literalsOf(html, markup), protect), {
    holdsMarkdown: true,
  });
  losses.push(...converted.losses);
  return converted.text.replace(PLACEHOLDER, (placeholder, number, index) => {
    const source = kept[number] ?? placeholder;
    const isInTable = /^[> ]*\|/.test(lineBefore(converted.text, index));
    return isInTable ? source.replaceAll('|', '\\|').replaceAll('\n', ' ') : source;
  });
}
