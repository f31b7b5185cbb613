import { escapeHtml } from '../../markdown/parsing/parser.ts';
import { applySplices, coverageOf, type Splice } from '../../markdown/ranges.ts';
import { FILLER, literalsOf } from '../literals.ts';
import { marginAt, withoutMargin } from '../margins.ts';
import type { Markup } from '../markup.ts';
import { argumentsOf } from './arguments.ts';

const NAME = '(?<name>highlight|codeblock|code|mermaid)';
const OPENING = new RegExp(
  String.raw`\{(?:%-?|\{[<%])\s*${NAME}\b(?![-/])(?<given>[^\n]{0,300}?)(?:-?%|[>%]\})\}`,
  'g',
);
const WHOLE_BLOCK =
  /(?<=^ *\{[{%][-<% ]*(?:highlight|codeblock)\b.*\n)(?:(?!\{[{%][-<% ]*(?:highlight|codeblock)\b).*\n){1,2000}?(?= *\{[{%][-<% ]*(?:end|\/ ?)(?:highlight|codeblock))/gm;
const closingOf = (name: string): RegExp =>
  new RegExp(String.raw`\{%-?\s*end${name}\s*-?%\}|\{\{[<%]\s*/\s*${name}\s*[>%]\}\}`, 'g');

/** Hugo shows `{{<` and `>}}` with comment marks inside them as an example, without those marks. */
export function unescapeShortcodes(text: string): string {
  return text.replace(/(\{\{[<%])\/\*(.{0,2000}?)\*\/([>%]\}\})/gs, '$1$2$3');
}

/** On one line, so that nothing in the code can be read as Markdown before the element is converted. */
export function codeElement(code: string, language: string): string {
  const text = escapeHtml(code.replace(/^[ \t]*\n|\n[ \t]*$/g, '')).replaceAll('\n', '&#10;');
  return `<pre><code class="language-${escapeHtml(language)}">${text}</code></pre>`;
}

function languageOf(name: string, given: string): string {
  // Hexo and Octopress write `lang:js`.
  return name === 'mermaid' ? name : (/\blang:(\S+)/.exec(given)?.[1] ?? argumentsOf(given)('lang', 'language', 0));
}

/** `{% highlight %}` and its kin come before all other tags, since what they hold is code. */
export function convertCodeTags(text: string, markup: Markup): string {
  const openings = [...text.matchAll(OPENING)];
  if (!openings.length) return text;
  // A line of tildes in one block must not make a fence of the text up to the next.
  const blanked = text.replace(WHOLE_BLOCK, (block) => block.replace(/[`~$]/g, FILLER));
  const code = literalsOf(blanked, markup).filter(({ kind }) => kind === 'fence' || kind === 'span');
  const neverClosed = new Set<string>();
  const inCode = coverageOf(text, code);
  const splices: Splice[] = [];
  for (const { 0: opening, index, groups: { name = '', given = '' } = {} } of openings) {
    const isInEarlierTag = index < (splices.at(-1)?.end ?? 0);
    if (isInEarlierTag || inCode[index] || neverClosed.has(name)) continue;
    const pattern = closingOf(name);
    pattern.lastIndex = index;
    const closing = pattern.exec(text);
    if (!closing) {
      neverClosed.add(name);
      continue;
    }
    const written = withoutMargin(text.slice(index + opening.length, closing.index), marginAt(text, index));
    const content = markup.generator === 'Hugo' ? unescapeShortcodes(written) : written;
    const isInline = given.includes('hl_inline=true');
    const element = isInline ? `<code>${escapeHtml(content)}</code>` : codeElement(content, languageOf(name, given));
    splices.push({ start: index, end: pattern.lastIndex, text: element });
  }
  return applySplices(text, splices);
}
