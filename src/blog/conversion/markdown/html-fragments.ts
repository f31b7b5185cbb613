import { replaceRanges } from '../../markdown/ranges.ts';
import { htmlToMarkdown } from '../html/to-markdown.ts';
import { type Literal, literalsOf } from '../literals.ts';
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
  const isCode = /^.?<(code|kbd|tt|samp)\b/i.test(html);
  const withPlaceholders = isCode ? html : replaceRanges(html, literalsOf(html, markup), protect);
  // As in `<b>C:\</b>`, where the backslash escapes nothing.
  const converted = htmlToMarkdown(withPlaceholders.replace(/(?<!\\)\\(?=<\/)/g, '&#92;'), { holdsMarkdown: true });
  for (const loss of converted.losses) losses.push(loss);
  return converted.text.replace(PLACEHOLDER, (placeholder, number, index) => {
    const source = kept[number] ?? placeholder;
    const isInTable = /^[> ]*\|/.test(lineBefore(converted.text, index));
    return isInTable ? source.replaceAll('|', '\\|').replaceAll('\n', ' ') : source;
  });
}

/** What stands for a neighbour. A tag or an emphasis mark may turn into any character, and a letter is the strictest. */
function standIn(neighbour: string): string {
  if (!neighbour.trim()) return '';
  if (/[\p{P}\p{S}]/u.test(neighbour) && !/[<>*_]/.test(neighbour)) return '.';
  return /\p{ASCII}/u.test(neighbour) ? 'x' : '字';
}

/** Whether a space at its edge counts, and whether its emphasis would parse, depends on the text beside it. */
export function convertWithinLine(html: string, neighbours: [string, string], markup: Markup, losses: Loss[]): string {
  const [before = '', after = ''] = neighbours.map(standIn);
  const text = convertFragment(before + html + after, markup, losses);
  return text.slice(
    text.startsWith(before) ? before.length : 0,
    text.endsWith(after) ? text.length - after.length : undefined,
  );
}
