import type { MarkdownIt, StateInline, Token } from 'markdown-it';
import { attribute, escapeHtml } from '../parsing/parser.ts';

const PIXELS = String.raw`[1-9]\d{0,3}`;
/** A height in per cent is accepted and ignored, since an article has no height to take it from. */
const SIZE = new RegExp(String.raw`=(?<width>${PIXELS}%?)?x(?:(?<height>${PIXELS})|\d{1,4}%?)?[ \t]*\)`, 'y');

function afterSpaces({ src }: StateInline, position: number): number {
  while (src[position] === ' ' || src[position] === '\t') position++;
  return position;
}

/** Zenn's `![alt](url =250x)`, and `=50%x`, `=x200` and `=300x200`. */
function sizedImage(state: StateInline, isSilent: boolean): boolean {
  const { src, pos, posMax, md: markdown } = state;
  if (!src.startsWith('![', pos)) return false;
  const { parseLinkLabel, parseLinkDestination, parseLinkTitle } = markdown.helpers;
  const labelEnd = parseLinkLabel(state, pos + 1);
  if (labelEnd < 0 || src[labelEnd + 1] !== '(') return false;
  const destination = parseLinkDestination(src, afterSpaces(state, labelEnd + 2), posMax);
  if (!destination.ok) return false;
  const title = parseLinkTitle(src, afterSpaces(state, destination.pos), posMax);
  SIZE.lastIndex = afterSpaces(state, title.ok ? title.pos : destination.pos);
  const size = SIZE.exec(src)?.groups;
  const end = SIZE.lastIndex;
  if (!size || end > posMax) return false;
  const address = markdown.normalizeLink(destination.str);
  if (!markdown.validateLink(address)) return false;

  if (!isSilent) {
    const token = state.push('image', 'img', 0);
    token.attrs = [
      ['src', address],
      ['title', title.ok ? title.str : ''],
      ['width', size.width ?? ''],
      ['height', size.height ?? ''],
    ];
    token.content = src.slice(pos + 2, labelEnd);
    token.children = [];
    markdown.inline.parse(token.content, markdown, state.env, token.children);
  }
  state.pos = end;
  return true;
}

export function images(markdown: MarkdownIt): void {
  markdown.inline.ruler.before('link', 'sized_image', sizedImage);
  // In just this shape, which `finishImages` reads back.
  markdown.renderer.rules.image = (tokens, index, options, env, renderer) => {
    const token = tokens[index] as Token;
    const parts = token.children ?? [];
    for (const part of parts) if (part.type === 'emoji') part.type = 'text';
    token.attrSet('alt', renderer.renderInlineAsText(parts, options, env));
    const attributes = ['src', 'alt', 'title', 'width', 'height'].map(
      (name) => `${name}="${escapeHtml(attribute(token, name))}"`,
    );
    return `<img ${attributes.join(' ')}>`;
  };
}
