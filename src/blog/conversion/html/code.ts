import { fenceFor } from './escape.ts';
import { addBlock, addSpan, type Context } from './flow.ts';
import { classesOf, type Element, element, find, findAll, hasClass, isElement, type Node } from './tree.ts';

const LANGUAGE_ATTRIBUTES = ['data-lang', 'data-language', 'data-code-language', 'data-enlighter-language'];
const LANGUAGE_CLASS = /(?:^|\s)(?:language-|lang-|lang:|brush: ?|highlight-source-|highlight-)([\w+#.-]+)/i;
/** After one of these classes, the next is the language. */
const CLASS_BEFORE_LANGUAGE = ['sourceCode', 'hljs', 'syntax-highlight', 'code'];
const NO_LANGUAGE = new Set('plain plaintext none default generic nohighlight undefined auto'.split(' '));
/** SyntaxHighlighter's and Prism's own names. */
const RENAMED = new Map(
  Object.entries({
    jscript: 'js',
    'c-sharp': 'csharp',
    markup: 'html',
    xhtml: 'html',
    ps: 'powershell',
    golang: 'go',
    patch: 'diff',
  }),
);
const LINE_NUMBER_CLASSES = [
  ...['gutter', 'rouge-gutter', 'lineno', 'linenos', 'linenodiv', 'ln', 'lnt', 'line-numbers-rows', 'line_numbers'],
  ...['blob-num', 'hljs-ln-numbers', 'crayon-nums', 'urvanov-syntax-highlighter-nums', 'linenumber'],
];
const LINE_ELEMENTS = new Set(['div', 'p', 'li', 'tr']);

export function languageInClass({ attributes }: Element): string | undefined {
  return LANGUAGE_CLASS.exec(attributes.class ?? '')?.[1];
}

function languageOf(element: Element): string | undefined {
  const classes = classesOf(element);
  const marker = classes.findIndex((name) => CLASS_BEFORE_LANGUAGE.includes(name));
  const { lang } = element.attributes;
  return (
    LANGUAGE_ATTRIBUTES.map((name) => element.attributes[name]).find(Boolean) ??
    languageInClass(element) ??
    (lang === 'ja' || lang === 'en' ? undefined : lang) ??
    (hasClass(element, 'mermaid') ? 'mermaid' : undefined) ??
    (marker < 0 ? undefined : classes[marker + 1])
  );
}

/** What follows the fence: the language, and after a colon the file. */
function infoOf(block: Element, context: Context): string {
  const code = find(block, 'code');
  const named = (code && languageOf(code)) || languageOf(block) || context.language || '';
  const [, written = '', fileInLanguage] = /^([\w+#.-]*)(?::(.*))?/.exec(named.trim()) ?? [];
  const lowered = written.toLowerCase();
  const language = NO_LANGUAGE.has(lowered) ? '' : (RENAMED.get(lowered) ?? lowered);
  const { attributes } = block;
  const file = fileInLanguage ?? attributes['data-file'] ?? attributes['data-filename'] ?? attributes.title ?? '';
  const fileName = file.replace(/[\s`<]+/g, ' ').trim();
  return fileName ? `${language || 'text'}:${fileName}` : language;
}

function isLineNumbers(element: Element): boolean {
  return hasClass(element, ...LINE_NUMBER_CLASSES);
}

export function isNumberedCode(table: Element): boolean {
  const [firstCell] = findAll(table.children, ({ name }) => name === 'td');
  return !!firstCell && findAll([firstCell], isLineNumbers).length > 0;
}

function codeOf(block: Element): string {
  const pieces: string[] = [];
  function endLine(): void {
    if (pieces.length && !pieces.at(-1)?.endsWith('\n')) pieces.push('\n');
  }
  function read(nodes: Node[]): void {
    for (const node of nodes) {
      if (!isElement(node)) pieces.push(node);
      else if (node.name === 'br') pieces.push('\n');
      else if (node.name === 'table') readTable(node);
      else if (LINE_ELEMENTS.has(node.name)) readLine(node);
      else if (node.name !== 'button' && !isLineNumbers(node)) read(node.children);
    }
  }
  function readLine({ children }: Element): void {
    endLine();
    const count = pieces.length;
    read(children);
    if (pieces.length === count) pieces.push('\n');
    endLine();
  }
  function readTable({ children }: Element): void {
    for (const row of findAll(children, ({ name }) => name === 'tr')) {
      const cell = findAll(row.children, ({ name }) => name === 'td').at(-1);
      if (cell) readLine(find(cell, 'pre') ?? cell);
    }
  }
  read(block.name === 'table' ? [block] : block.children);
  // HTML ignores a line feed right after the opening tag. Editors indent with no-break spaces.
  return pieces
    .join('')
    .replace(/^\n|\n$/g, '')
    .replaceAll('\u00a0', ' ');
}

function addCode(code: string, block: Element, context: Context): void {
  if (context.isInCell) {
    for (const line of code.split('\n')) {
      addSpan(context, 'break');
      addSpan(context, 'code', line);
    }
    addSpan(context, 'break');
    return;
  }
  const fence = fenceFor(code, '`', 3);
  addBlock(context, `${fence}${infoOf(block, context)}\n${code}\n${fence}`);
}

export function writeCode(block: Element, context: Context): void {
  const code = codeOf(block);
  if (code.trim()) addCode(code, block, context);
  // Code cannot hold them, so they follow it.
  const media = findAll(block.children, ({ name }) => ['img', 'iframe', 'video'].includes(name));
  if (media.length) context.write([element('p', {}, media)], context);
}
