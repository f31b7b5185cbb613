import { escapeHtml } from '../../markdown/parsing/parser.ts';
import { replaceRanges } from '../../markdown/ranges.ts';
import { literalsOf, readsJsxComments, replaceInProse } from '../literals.ts';
import type { Loss, Markup } from '../markup.ts';
import { convertTags } from '../templates/tags.ts';

/** As in MDX, a statement starts a block. It runs to a blank line, unless an indented line or a bracket follows that. */
const STATEMENT =
  /(?<=^\n?|\n\n)(?:import\s[^\n]*['"{]|export\s+(?:const|let|var|function|default|\{))(?:.|\n(?!\n)|\n+(?=[ \t}\])]))*/g;
const DEFAULT_IMPORT = /import\s+(\w+)\s+from\s+['"]([^'"]+)['"]/g;
const STRING = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
/** With up to two more levels of braces. */
const EXPRESSION = String.raw`\{(?<expression>(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\}){0,5000})\}`;
// These look far back only once they have found what they are after. Otherwise they would at every character.
const ATTRIBUTE = new RegExp(
  String.raw`(?<=\s)(?=[\w-]+=\{)(?<=<[a-z][^<]{0,2000}\s)(?<name>[\w-]+)=${EXPRESSION}`,
  'gi',
);
const CLASS_NAME = /className(?==)(?<=<[a-z][^<>]{0,2000}\sclassName)/g;
const ESCAPE_OF_HEADING_ID = /\\(?=\{#[^\s{}]+\}[ \t]*$)(?<=^#.*)/gm;

const HEADING_ID_IN_COMMENT = /^\{ ?\/\*\s*(#[^\s*]+)\s*\*\/ ?\}$/;

const unquoted = (literal: string): string => literal.slice(1, -1).replace(/\\(["'\\])/g, '$1');

export function withoutJsxComments(text: string, markup: Markup): string {
  if (!readsJsxComments(markup) || !text.includes('/*')) return text;
  const comments = literalsOf(text, markup).filter(({ kind, start }) => kind === 'comment' && text[start] === '{');
  return replaceRanges(text, comments, (source) => {
    // Docusaurus gives a heading its id like this.
    const id = HEADING_ID_IN_COMMENT.exec(source)?.[1];
    return id ? `{${id}}` : '';
  });
}

/** Docusaurus reads a fence of this language as part of the page. */
function withoutMdxFences(text: string, markup: Markup): string {
  const fences = literalsOf(text, markup).filter(({ token }) => token?.info.trim() === 'mdx-code-block');
  return replaceRanges(text, fences, (_, { token }) => `\n${token?.content}`);
}

/** What an attribute's expression gives, where that can be told without running it. */
function attributeValue(name: string, expression: string, imports: Map<string, string>): string {
  if (name === 'style') return /display:\s*['"]none/.test(expression) ? 'display:none' : '';
  // A string, perhaps in `require(…)` or `useBaseUrl(…)`.
  const string = new RegExp(`${STRING}|\`[^\`$]*\``).exec(expression)?.[0];
  if (string) return unquoted(string);
  return /^\d+$/.test(expression) ? expression : (imports.get(expression.replace(/\.(src|default)$/, '')) ?? '');
}

/** Leaves Markdown with HTML. Nothing is run. */
export function convertMdx(body: string, markup: Markup, losses: Loss[]): string {
  const imports = new Map<string, string>();
  let text = replaceInProse(withoutMdxFences(body, markup), markup, STATEMENT, (_, source) => {
    for (const [, name = '', path = ''] of source.matchAll(DEFAULT_IMPORT)) imports.set(name, path);
    return '';
  });
  text = replaceInProse(text, markup, ATTRIBUTE, ({ name = '', expression = '' }) => {
    const value = attributeValue(name, expression.trim(), imports);
    return value || name !== 'hidden' ? `${name}="${escapeHtml(value)}"` : name;
  });
  text = replaceInProse(text, markup, CLASS_NAME, () => 'class');
  text = replaceInProse(text, markup, new RegExp(String.raw`(?<!\\)\{(?<string>${STRING})\}`, 'g'), ({ string = '' }) =>
    escapeHtml(unquoted(string)),
  );
  text = replaceInProse(
    text,
    markup,
    new RegExp(String.raw`(?<!\\)${EXPRESSION}`, 'g'),
    ({ expression = '' }, source) => {
      const key = /^front[mM]atter\.(\w+)$/.exec(expression.trim())?.[1];
      if (key)
        return escapeHtml(
          String(Object.entries(markup.variables?.page ?? {}).find(([name]) => name === key)?.[1] ?? ''),
        );
      const isConditional = /&&\s*[(<]|\?\s*[(<]/.test(expression);
      if (isConditional) losses.push({ sample: source, outcome: 'may hide its text, so it was left out.' });
      return isConditional || /^\s*\/\//.test(expression) ? '' : source;
    },
  );
  text = replaceInProse(text, markup, /(?<![\\(])<\/?>/g, () => '');
  text = replaceInProse(text, markup, ESCAPE_OF_HEADING_ID, () => '');
  return convertTags(text, 'component', markup, losses);
}
