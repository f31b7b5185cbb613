import type { MarkdownIt, Token } from 'markdown-it';
import { escapeHtml } from '../parsing/parser.ts';

export interface Fence {
  /** In lower case, and empty if none is named. */
  language: string;
  fileName: string;
  isDiff: boolean;
  /** The part of its first line that has no effect. */
  ignored: string;
}

const DIFF_BEFORE = String.raw`(?<diffBefore>diff[ _-]+(?=[^\s:{]))?`;
const DIFF_AFTER = String.raw`(?<diffAfter> +diff(?![^\s:]))?`;
const NAMES = new RegExp(String.raw`^${DIFF_BEFORE}(?<name>[^\s:{]*)${DIFF_AFTER}(?: *:(?:title=)?(?<file>.*))?`);
const TITLE = /(?:^|\s)(?:title|filename)=(?:"([^"]*)"|'([^']*)'|(\S+))/;

/** Reads `js:app.js`, Zenn's `diff js` and `js diff`, Qiita's `diff_js` and `app.js`, and Docusaurus's `title="app.js"`. */
export function fenceOf({ info }: Token): Fence {
  const [titleOption = '', ...spellings] = TITLE.exec(info) ?? [];
  const title = spellings.join('');
  const line = info.replace(titleOption, '').trim();
  const match = NAMES.exec(line) as RegExpExecArray;
  const { diffBefore, diffAfter, name = '', file = '' } = match.groups ?? {};
  const fence = {
    language: name.toLowerCase(),
    fileName: file.trim() || title,
    isDiff: !!diffBefore || !!diffAfter || name === 'diff',
    ignored: line.slice(match[0].length) + (file.trim() && title),
  };
  if (fence.fileName) return fence;
  const ending = /.\.(\w+)$/.exec(name)?.[1];
  // A word such as 実行結果 can only be a caption.
  const isCaption = /\P{ASCII}/u.test(name);
  return ending || isCaption ? { ...fence, language: ending?.toLowerCase() ?? '', fileName: name } : fence;
}

export function isDiagram(token: Token): boolean {
  return token.type === 'fence' && fenceOf(token).language === 'mermaid';
}

/** A fence's `meta.lines` holds its lines as coloured HTML, where they were coloured. */
export function fences(markdown: MarkdownIt): void {
  markdown.renderer.rules.fence = markdown.renderer.rules.code_block = (tokens, index) => {
    const token = tokens[index] as Token;
    const { fileName, isDiff } = fenceOf(token);
    const source = token.content.split('\n');
    const coloured = token.meta?.lines as string[] | undefined;
    const lines = source.map((line, number) => {
      const sign = isDiff ? (/^[+-]/.exec(line)?.[0] ?? '') : '';
      const html = sign + (coloured?.[number] ?? escapeHtml(line.slice(sign.length)));
      return sign ? `<span class="${sign === '+' ? 'line-added' : 'line-removed'}">${html}</span>` : html;
    });
    const code = `<pre tabindex="0"><code>${lines.join('\n')}</code></pre>\n`;
    if (isDiagram(token)) return `<figure class="diagram">${code}</figure>\n`;
    return fileName
      ? `<figure class="named-code"><figcaption>${escapeHtml(fileName)}</figcaption>${code}</figure>\n`
      : code;
  };
}
