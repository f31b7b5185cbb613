import type { MarkdownIt, Token } from 'markdown-it';

export interface Fence {
  /** In lower case, and empty if none is named. */
  language: string;
  fileName: string;
  isDiff: boolean;
}

/** Reads `js`, `js:app.js`, Zenn's `diff js:app.js` and Qiita's `diff_js:app.js` and `app.js`. */
export function fenceOf({ info }: Token): Fence {
  const [, diff, language = '', fileName = ''] = /^(diff[ _]+(?=[^\s:]))?([^\s:{]*)(?::(.*))?/.exec(info.trim()) ?? [];
  const ending = fileName ? undefined : /.\.(\w+)$/.exec(language)?.[1];
  return {
    language: (ending ?? language).toLowerCase(),
    fileName: ending ? language : fileName.trim(),
    isDiff: !!diff || language === 'diff',
  };
}

/** A fence's `meta.lines` holds its lines as coloured HTML, where they were coloured. */
export function fences(markdown: MarkdownIt): void {
  const { escapeHtml } = markdown.utils;
  markdown.renderer.rules.fence = markdown.renderer.rules.code_block = (tokens, index) => {
    const token = tokens[index] as Token;
    const { language, fileName, isDiff } = fenceOf(token);
    const source = token.content.split('\n');
    const coloured = token.meta?.lines as string[] | undefined;
    const lines = source.map((line, number) => {
      const sign = isDiff ? (/^[+-]/.exec(line)?.[0] ?? '') : '';
      const html = sign + (coloured?.[number] ?? escapeHtml(line.slice(sign.length)));
      return sign ? `<span class="${sign === '+' ? 'line-added' : 'line-removed'}">${html}</span>` : html;
    });
    const code = `<pre tabindex="0"><code>${lines.join('\n')}</code></pre>\n`;
    if (language === 'mermaid') return `<figure class="diagram">${code}</figure>\n`;
    return fileName
      ? `<figure class="named-code"><figcaption>${escapeHtml(fileName)}</figcaption>${code}</figure>\n`
      : code;
  };
}
