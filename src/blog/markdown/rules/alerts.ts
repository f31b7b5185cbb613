import type { MarkdownIt, Token } from 'markdown-it';

const ALERT = /^\[!(note|tip|important|warning|caution)\][ \t]*(?:\n|$)/i;

/** GitHub's `> [!NOTE]`. */
export function alerts(markdown: MarkdownIt): void {
  markdown.core.ruler.after('block', 'alert', ({ tokens }) => {
    const open: Token[] = [];
    for (const [index, token] of tokens.entries()) {
      if (token.type === 'blockquote_close') token.tag = open.pop()?.tag ?? token.tag;
      if (token.type !== 'blockquote_open') continue;
      open.push(token);
      const [paragraph, inline, end] = tokens.slice(index + 1, index + 4) as [Token, Token?, Token?];
      const [marker, kind] = (paragraph.type === 'paragraph_open' && ALERT.exec(inline?.content ?? '')) || [];
      if (!inline || !end || !marker || !kind) continue;
      inline.content = inline.content.slice(marker.length);
      inline.meta = { startsOnNextLine: true };
      paragraph.hidden = end.hidden = !inline.content;
      token.tag = 'div';
      token.attrs = [
        ['class', `callout ${kind.toLowerCase()}`],
        ['role', 'note'],
      ];
      token.meta = { label: kind.charAt(0).toUpperCase() + kind.slice(1).toLowerCase() };
    }
  });
  markdown.renderer.rules.blockquote_open = (tokens, index, options, _env, renderer) => {
    const label = tokens[index]?.meta?.label;
    return renderer.renderToken(tokens, index, options) + (label ? `<p class="callout-title">${label}</p>\n` : '');
  };
}
