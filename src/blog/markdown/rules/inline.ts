import type { MarkdownIt, StateInline, Token } from 'markdown-it';

/** Adds a rule for syntax that one pattern describes. `add` may still say no. */
function addRule(
  markdown: MarkdownIt,
  name: string,
  pattern: RegExp,
  add: (state: StateInline, match: string[], isSilent: boolean) => boolean,
): void {
  markdown.inline.ruler.before('link', name, (state, isSilent) => {
    pattern.lastIndex = state.pos;
    const match = pattern.exec(state.src);
    if (!match || pattern.lastIndex > state.posMax) return false;
    const end = pattern.lastIndex;
    if (!add(state, match, isSilent)) return false;
    state.pos = end;
    return true;
  });
}

/** The one tag that is not shown as text, since a table's cell has no other way to break a line. */
export function lineBreakTag(markdown: MarkdownIt): void {
  addRule(
    markdown,
    'br',
    /<br ?\/?>\n?/iy,
    (state, _match, isSilent) => isSilent || !!state.push('hardbreak', 'br', 0),
  );
}

/** Zenn's `![alt](url =250x)`. */
export function imageWidths(markdown: MarkdownIt): void {
  const pattern = /!\[((?:\\.|[^\]\\]){0,2000})\]\(([^\s()]{1,2000})(?: "([^"]{0,1000})")? =([1-9]\d{0,3})x\d{0,4}\)/y;
  addRule(markdown, 'sized_image', pattern, (state, [, alt = '', url = '', title = '', width = ''], isSilent) => {
    const src = markdown.normalizeLink(url);
    if (isSilent || !markdown.validateLink(src)) return markdown.validateLink(src);
    const token = state.push('image', 'img', 0);
    token.attrs = [
      ['src', src],
      ['title', title],
      ['width', width],
    ];
    token.content = alt;
    token.children = [];
    markdown.inline.parse(alt, markdown, state.env, token.children);
    return true;
  });
}

/** Zenn's `@[card](url)` and its kin become links: an embed would load another site into every reader's page. */
export function embeds(markdown: MarkdownIt): void {
  addRule(
    markdown,
    'embed',
    /(?<=^|\n)@\[([a-z]{1,20})\]\(([^\s()]{1,2000})\)(?=\n|$)/y,
    (state, [, kind, target = ''], isSilent) => {
      const url = kind === 'youtube' && /^[\w-]+$/.test(target) ? `https://www.youtube.com/watch?v=${target}` : target;
      const href = markdown.normalizeLink(url);
      if (!/^https?:/.test(href) || !markdown.validateLink(href) || state.linkLevel) return false;
      if (isSilent) return true;
      Object.assign(state.push('link_open', 'a', 1), { attrs: [['href', href]], meta: { embed: kind } });
      state.push('text', '', 0).content = url;
      state.push('link_close', 'a', -1);
      return true;
    },
  );
}

// Japanese puts no space after a URL, so one ends where ASCII does. The exception is a path in Japanese that runs to
// the end of the line, as in /wiki/稟議. Hiragana there would start the rest of a sentence.
const BARE_URL =
  /^[!-;=?-~]{1,2000}(?:(?<=[/=#_])(?![\p{sc=Hiragana}])[\p{L}][^\s、。，．！？「」（）]{0,500}(?=\n|$))?/u;

export function bareUrls(markdown: MarkdownIt): void {
  markdown.set({ linkify: true });
  // That rule links what the inline one leaves, such as a file name that ends in .sh or .md.
  markdown.core.ruler.disable('linkify');
  const matchAtStart = markdown.linkify.matchAtStart.bind(markdown.linkify);
  markdown.linkify.matchAtStart = (text) => matchAtStart(BARE_URL.exec(text)?.[0] ?? '');
}

export function taskLists(markdown: MarkdownIt): void {
  markdown.core.ruler.after('block', 'task', ({ tokens }) => {
    for (const [index, item] of tokens.entries()) {
      const inline = tokens[index + 2];
      const isItem = item.type === 'list_item_open' && tokens[index + 1]?.type === 'paragraph_open';
      const [marker, mark] = (isItem && /^\[([ xX])\]\s+/.exec(inline?.content ?? '')) || [];
      if (!inline || !marker) continue;
      inline.content = inline.content.slice(marker.length);
      item.meta = { isDone: mark !== ' ' };
    }
  });
  markdown.renderer.rules.list_item_open = (tokens, index, options, _env, renderer) => {
    const { meta } = tokens[index] as Token;
    if (!meta) return renderer.renderToken(tokens, index, options);
    return `<li class="task"><input type="checkbox" disabled${meta.isDone ? ' checked aria-label="Done"' : ' aria-label="To do"'}>`;
  };
}
