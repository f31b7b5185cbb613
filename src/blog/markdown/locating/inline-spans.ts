// Tokens keep no positions, so this watches each of the parser's inline rules for what it consumes.
import type { MarkdownIt, StateInline, Token } from 'markdown-it';
import { attribute } from '../parsing/parser.ts';
import type { Range } from '../ranges.ts';

export type SpanKind = 'code' | 'url' | 'markup' | 'prose';

export interface Span extends Range {
  kind: SpanKind;
}

type InlineRule = (state: StateInline, isSilent: boolean) => boolean;

/** `*`, `_` and `~` are text until the end of their paragraph shows that they have a partner. */
interface Delimiters extends Span {
  tokens: Token[];
}

function* spansOfLink(state: StateInline, start: number, end: number): Generator<Span> {
  const { src, md, posMax } = state;
  const bracket = src.indexOf('[', start);
  const labelEnd = md.helpers.parseLinkLabel(state, bracket, false);
  // In `[text]` and `[text][]` the text is also the name of a definition.
  if (/^\](?:\[\])?$/.test(src.slice(labelEnd, end))) return yield { start, end, kind: 'markup' };
  yield { start, end: bracket + 1, kind: 'markup' };
  yield { start: labelEnd, end, kind: 'markup' };
  if (src[labelEnd + 1] !== '(') return;

  const from = labelEnd + 2 + src.slice(labelEnd + 2, end).search(/[^ \t\n]/);
  const destination = md.helpers.parseLinkDestination(src, from, posMax);
  if (!destination.ok) return;
  yield { start: from, end: destination.pos, kind: 'url' };
  const title = /^\s+["'(](.*)["')]/ds.exec(src.slice(destination.pos, end - 1))?.indices?.[1];
  if (title) yield { start: destination.pos + title[0], end: destination.pos + title[1], kind: 'prose' };
}

/** Of what one rule has just consumed, apart from the text inside it, which other rules read. */
function spansOf(state: StateInline, start: number, added: Token[]): Span[] {
  const { src, pos: end } = state;
  const token = added.find(({ type }) => type !== 'text');
  if (!token || token.type === 'softbreak') return [];
  if (token.type === 'code_inline' || token.type.startsWith('math_')) return [{ start, end, kind: 'code' }];
  // That rule begins at the `://`.
  if (token.markup === 'linkify') return [{ start: start - attribute(token, 'href').indexOf(':'), end, kind: 'url' }];
  if (token.markup === 'autolink') return [{ start, end, kind: 'url' }];
  if (token.meta?.embed) {
    const address = { start: src.indexOf('(', start) + 1, end: end - 1 };
    return [
      { start, end, kind: 'markup' },
      { ...address, kind: 'url' },
    ];
  }
  if (token.type === 'link_open' || token.type === 'image') return [...spansOfLink(state, start, end)];
  if (src.startsWith('^[', start)) {
    return [
      { start, end: start + 2, kind: 'markup' },
      { start: end - 1, end, kind: 'markup' },
    ];
  }
  if (src[start] === '\\') return token.content === token.markup ? [] : [{ start, end: start + 1, kind: 'markup' }];
  return src[start] === '\n' ? [] : [{ start, end, kind: 'markup' }];
}

/** Makes a reader of inline text. Where two of its spans overlap, the later one decides. It takes over `markdown`. */
export function inlineSpanReader(markdown: MarkdownIt): (text: string, env: StateInline['env']) => Span[] {
  let spans: Span[] = [];
  let delimiters: Delimiters[] = [];
  /** An image's text and a footnote's are parsed on their own, from two characters after the start of their rule. */
  let nestedOffset = 0;
  const offsets = new WeakMap<StateInline, number>();

  function watched(rule: InlineRule): InlineRule {
    return (state, isSilent) => {
      const offset = offsets.get(state) ?? nestedOffset;
      offsets.set(state, offset);
      if (isSilent) return rule(state, isSilent);
      const [start, tokenCount, delimiterCount] = [state.pos, state.tokens.length, state.delimiters.length];
      nestedOffset = offset + start + 2;
      if (!rule(state, isSilent)) return false;
      const tokens = state.tokens.slice(tokenCount);
      if (state.delimiters.length > delimiterCount)
        delimiters.push({ start: offset + start, end: offset + state.pos, kind: 'markup', tokens });
      for (const span of spansOf(state, start, tokens))
        spans.push({ start: offset + span.start, end: offset + span.end, kind: span.kind });
      return true;
    };
  }
  const rules = markdown.inline.ruler.getRules('').map(watched);
  markdown.inline.ruler.getRules = () => rules;

  return (text, env) => {
    [spans, delimiters, nestedOffset] = [[], [], 0];
    markdown.inline.parse(text, markdown, env, []);
    return [...delimiters.filter(({ tokens }) => tokens.some(({ type }) => type !== 'text')), ...spans];
  };
}
