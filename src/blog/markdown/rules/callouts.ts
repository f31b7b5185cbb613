import type { MarkdownIt, Token } from 'markdown-it';
import container from 'markdown-it-container';

/** Zenn's `message`, Qiita's `note` and Docusaurus's admonitions, by the kind of GitHub's alert that each looks like. */
const KINDS: Record<string, string> = {
  message: 'warning',
  'message alert': 'caution',
  note: 'note',
  'note info': 'note',
  'note warn': 'warning',
  'note alert': 'caution',
  info: 'note',
  tip: 'tip',
  important: 'important',
  warning: 'warning',
  caution: 'caution',
  danger: 'caution',
};

const ALERT = /^\[!(note|tip|important|warning|caution)\][ \t]*(?:\n|$)/i;

const kindOf = (info: string): string | undefined =>
  new Map(Object.entries(KINDS)).get(info.trim().replace(/\s+/g, ' '));

export function callouts(markdown: MarkdownIt): void {
  container(markdown, 'callout', {
    validate: (info) => kindOf(info) !== undefined,
    render(tokens, index) {
      const { nesting, info } = tokens[index] as Token;
      return nesting > 0 ? `<div class="callout ${kindOf(info)}" role="note">\n` : '</div>\n';
    },
  });
  container(markdown, 'details', {
    validate: (info) => /^\s*details(\s|$)/.test(info),
    render(tokens, index) {
      const { nesting, info } = tokens[index] as Token;
      const title = markdown.utils.escapeHtml(info.trim().slice('details'.length).trim());
      const summary = title ? `<summary>${title}</summary>` : '<summary class="untitled">Details</summary>';
      return nesting > 0 ? `<details>${summary}\n` : '</details>\n';
    },
  });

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
