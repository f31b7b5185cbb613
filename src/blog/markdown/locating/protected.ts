// Finds what is not prose in a body as it is stored, by asking the parser that renders it.
import type { Env, Token } from 'markdown-it';
import { separateComments } from '../parsing/comments.ts';
import { createDialect } from '../parsing/dialect.ts';
import { normalized } from '../parsing/parser.ts';
import { lineBoundsOf, type Range, replaceRanges } from '../ranges.ts';
import { containerOf } from '../rules/containers.ts';
import { inlineSpanReader, type Span, type SpanKind } from './inline-spans.ts';
import { addressesIn } from './names-in-prose.ts';

export interface Protected extends Range {
  kind: 'code' | 'url' | 'markup';
}

/** A character's kind is held as its place in this list. */
const KINDS: SpanKind[] = ['prose', 'markup', 'url', 'code'];
const PROSE = KINDS.indexOf('prose');
const MARKUP = KINDS.indexOf('markup');
const CODE = KINDS.indexOf('code');

/** A page shows these tags as text, but their writer meant code. Only `<pre>` runs over an empty line. */
const HTML_CODE = /<pre[\s>](?:(?!<pre[\s>]).)*?<\/pre>|<code[\s>](?:(?!<code[\s>]|\n\n).)*?<\/code>/gis;
const DEFINED_ADDRESS = /(?<!\\)\]:[\s>]*(<[^\n]*?>|\S+)/d;

/** It stops after the blocks, and leaves definitions and unused footnotes where they are. */
const dialect = createDialect();
dialect.core.ruler.disable(['inline', 'footnote_tail', 'strip_references']);
const inlineSpansOf = inlineSpanReader(dialect);

/** Where each character of an inline token stands in the text, which also has margins and markers between them. */
function locate(
  content: string,
  text: string,
  lineStarts: number[],
  from: number,
  lines: number[],
  atEnd: boolean,
): number[] {
  const places: number[] = [];
  let [line = 0, lastLine = 0] = lines;
  for (const written of content.split('\n')) {
    const piece = written.trimStart();
    let at = -1;
    for (; at < 0 && line < lastLine; line++) {
      const start = Math.max(from, lineStarts[line] as number);
      const source = text.slice(start, lineStarts[line + 1]);
      const index = atEnd ? source.lastIndexOf(piece) : source.indexOf(piece);
      if (index >= 0) at = start + index;
    }
    for (let index = piece.length - written.length; index <= piece.length; index++)
      places.push(at < 0 || index < 0 ? -1 : at + index);
  }
  return places.slice(0, -1);
}

/** Marks the code and the addresses that are plain text to the parser. */
function markUnparsed(text: string, kinds: Uint8Array): void {
  function markProse({ start, end }: Range, kind: SpanKind): void {
    for (let at = start; at < end; at++) if (kinds[at] === PROSE) kinds[at] = KINDS.indexOf(kind);
  }
  // A table's bar or an emphasis ends an address, and a tag in code opens nothing.
  const plain = text.replace(/[_|~<]/g, (sign, at: number) =>
    kinds[at] === MARKUP || kinds[at] === CODE ? ' ' : sign,
  );
  for (const { 0: code, index } of plain.matchAll(HTML_CODE))
    markProse({ start: index, end: index + code.length }, 'code');
  for (const address of addressesIn(plain)) markProse(address, 'url');
}

/** The kind of each character of a text without comments. Whatever no block has as its content is markup. */
function kindsOfBlocks(text: string): Uint8Array {
  const kinds = new Uint8Array(text.length);
  for (const { 0: run, index } of text.matchAll(/\S+/g)) kinds.fill(MARKUP, index, index + run.length);
  const mark = ({ start, end, kind }: Span): unknown => kinds.fill(KINDS.indexOf(kind), start, end);
  const lineStarts = lineBoundsOf(text);
  const env: Env = {};
  const tokens = dialect.parse(text, env);
  let lines = [0, 0];
  let done = 0;

  function markInline({ content, meta }: Token, parent: Token, grandparent: Token | undefined): void {
    const container = parent.type === 'title_open' ? containerOf(grandparent?.info ?? '') : undefined;
    const isCell = parent.type === 'th_open' || parent.type === 'td_open';
    const written = container?.title ?? (isCell ? content.replaceAll('|', '\\|') : content);
    const ownLines = meta?.startsOnNextLine ? [(lines[0] as number) + 1, lines[1] as number] : lines;
    const places = locate(written, text, lineStarts, done, ownLines, !isCell && parent.type !== 'heading_open');
    done = Math.max(done, (places.at(-1) ?? -1) + 1);
    const own = new Uint8Array(written.length);
    for (const { start, end, kind } of container?.isTitlePlain ? [] : inlineSpansOf(written, env))
      own.fill(KINDS.indexOf(kind), start, end);
    for (const [index, place] of places.entries()) if (place >= 0) kinds[place] = own[index] as number;
  }

  for (const [index, token] of tokens.entries()) {
    // A table's cells have no place of their own, and take that of their row.
    lines = token.map ?? lines;
    const [start = 0, next = 0] = lines.map((line) => lineStarts[line]);
    if (token.type === 'inline') markInline(token, tokens[index - 1] as Token, tokens[index - 2]);
    if (/^(fence|code_block|math_block)$/.test(token.type)) mark({ start, end: next - 1, kind: 'code' });
    const address =
      token.type === 'reference_definition' && DEFINED_ADDRESS.exec(text.slice(start, next))?.indices?.[1];
    if (address) mark({ start: start + address[0], end: start + address[1], kind: 'url' });
  }
  markUnparsed(text, kinds);
  return kinds;
}

/** A comment is read as a body of its own, since it often holds a passage that was set aside. */
function kindsOfComment(comment: string): Uint8Array {
  const [, opening = '', note = ''] = /^(<!--|[^\]]*\][^"'(]*.)(.*?)(?:-->|["')]\n?)?$/s.exec(comment) ?? [];
  const kinds = new Uint8Array(comment.length).fill(MARKUP);
  kinds.set(kindsOfBlocks(note), opening.length);
  return kinds;
}

/** The kind of each character of the body. `read` gives those outside its comments, and `readComment` those in each. */
function classify(body: string, read: (text: string) => Uint8Array, readComment: typeof read): Uint8Array {
  const source = normalized(body).replaceAll('\0', '\uFFFD');
  const { text, cuts } = separateComments(source);
  let kinds = read(text);
  // The text before each pass, to put its comments back.
  const texts = [source];
  for (const pass of cuts.slice(0, -1)) texts.push(replaceRanges(texts.at(-1) as string, pass, () => ''));
  for (const pass of cuts.toReversed()) {
    const before = texts.pop() as string;
    const whole = new Uint8Array(before.length);
    let [used, written] = [0, 0];
    for (const { start, end } of pass) {
      whole.set(kinds.subarray(used, used + start - written), written);
      whole.set(readComment(before.slice(start, end)), start);
      [used, written] = [used + start - written, end];
    }
    whole.set(kinds.subarray(used), written);
    kinds = whole;
  }
  return kinds;
}

/** The runs of what is not prose, as offsets into the body with its own line endings. */
function rangesOf(body: string, kinds: Uint8Array): Protected[] {
  const found: Protected[] = [];
  let start = body.startsWith('\uFEFF') ? 1 : 0;
  for (const code of kinds) {
    const end = start + (body[start] === '\r' && body[start + 1] === '\n' ? 2 : 1);
    const kind = KINDS[code] as SpanKind;
    const last = found.at(-1);
    if (last?.end === start && last.kind === kind) last.end = end;
    else if (kind !== 'prose') found.push({ start, end, kind });
    start = end;
  }
  return found;
}

/**
 * In order and without overlaps. Code includes formulas and diagrams, and `url` paths and file names. Markup includes
 * Markdown's own signs, such as `##`, `**` and a table's bars. The text of a comment is prose.
 * It parses the body, so it belongs on a worker thread.
 */
export function findProtected(body: string): Protected[] {
  return rangesOf(body, classify(body, kindsOfBlocks, kindsOfComment));
}

/** Where the comments are, which readers don't get. */
export function findComments(body: string): Range[] {
  const allOf = (kind: number) => (text: string) => new Uint8Array(text.length).fill(kind);
  return rangesOf(body, classify(body, allOf(PROSE), allOf(MARKUP)));
}

/** A title or a summary is plain text, but people put code and URLs into it as they do in Markdown. */
export function findProtectedInPlainText(text: string): Protected[] {
  return findProtected(text).filter(({ kind }) => kind !== 'markup');
}
