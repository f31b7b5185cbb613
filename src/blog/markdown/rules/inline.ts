import type { MarkdownIt, StateInline, Token } from 'markdown-it';
// Only the names: the plugin itself also finds emoji in a:b:c and 10:100:20.
import EMOJI from 'markdown-it-emoji/lib/data/full.mjs';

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
  addRule(markdown, 'br', /<br ?\/?>\n?/iy, (state, [tag = ''], isSilent) => {
    if (!isSilent) state.push('hardbreak', 'br', 0).meta = { staysOnLine: !tag.endsWith('\n') };
    return true;
  });
}

/** `:tada:`, unless it is part of a word, an address, a time or a path such as `std::thread::spawn`. */
export function emoji(markdown: MarkdownIt): void {
  addRule(markdown, 'emoji', /(?<![\w/=]):([a-z\d_+-]{1,50}):(?!\w)/y, (state, match, isSilent) => {
    const [markup = '', name = ''] = match;
    const followsEmoji = !state.pending && state.tokens.at(-1)?.type === 'emoji';
    const followsColon = state.src[state.pos - 1] === ':' && !followsEmoji;
    if (followsColon || !Object.hasOwn(EMOJI, name)) return false;
    if (!isSilent) Object.assign(state.push('emoji', '', 0), { markup, content: EMOJI[name] });
    return true;
  });
  markdown.renderer.rules.emoji = (tokens, index) => (tokens[index] as Token).content;
}

/** For the embeds that take an id in place of a URL. */
const EMBED_PREFIXES = new Map([
  ['youtube', 'https://www.youtube.com/watch?v='],
  ['speakerdeck', 'https://speakerdeck.com/player/'],
  ['slideshare', 'https://www.slideshare.net/slideshow/embed_code/key/'],
]);
const EMBED_ID = /^[\w-]+(\?slide=\d+)?$/;

/** Zenn's `@[card](url)` and its kin become links, which `cards` then finds. */
export function embeds(markdown: MarkdownIt): void {
  addRule(
    markdown,
    'embed',
    /(?<=^|\n)@\[([a-z]{1,20})\]\((\S{1,2000})\)(?= *(?:\n|$))/y,
    (state, [, kind = '', target = ''], isSilent) => {
      const url = EMBED_ID.test(target) ? `${EMBED_PREFIXES.get(kind) ?? ''}${target}` : target;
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
