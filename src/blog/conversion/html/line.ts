// Writes one line. Whether a delimiter or a bare URL works depends on its neighbours, so the dialect is asked.
import { dialect } from '../../markdown/parsing/dialect.ts';
import { delimit, type Edges } from './emphasis.ts';
import { escapeAddress, escapeLineStart, escapeText, fenceFor, titleSuffix } from './escape.ts';
import { type Emphasis, isWords, type Link, merged, type Span } from './spans.ts';

/** The dialect reads no further than this for the end of a URL. */
const URL_REACH = 2600;
/** Invisible. It parts a formula from a letter, beside which its dollar sign would be only that. */
const JOINER = '&NoBreak;';

/** The most faithful comes first. If each leaves a delimiter showing, the line has no emphasis. */
const ATTEMPTS: { edges: Edges; kept: Emphasis[] }[] = [
  { edges: 'whole', kept: ['**', '*', '~~'] },
  { edges: 'without punctuation', kept: ['**', '*', '~~'] },
  { edges: 'without punctuation', kept: ['**', '~~'] },
  { edges: 'without punctuation', kept: ['~~'] },
];

export function isLinkable(address: string): boolean {
  return dialect.validateLink(dialect.normalizeLink(address));
}

function urlAtStart(text: string): string | undefined {
  return dialect.linkify.matchAtStart(text.slice(0, URL_REACH))?.raw;
}

function splitUrls(span: Span): Span[] {
  if (span.kind !== 'text') return [span];
  const parts: Span[] = [];
  let done = 0;
  for (const { index } of span.text.matchAll(/https?:\/\//g)) {
    const url = index >= done && urlAtStart(span.text.slice(index));
    if (!url || /[<>]/.test(url)) continue;
    parts.push({ ...span, text: span.text.slice(done, index) }, { ...span, kind: 'url', text: url });
    done = index + url.length;
  }
  return [...parts, { ...span, text: span.text.slice(done) }];
}

function codeSpan(code: string): string {
  const fence = fenceFor(code, '`', 1);
  const needsPadding = code.startsWith('`') || code.endsWith('`') || (code.startsWith(' ') && code.endsWith(' '));
  return needsPadding && code.trim() ? `${fence} ${code} ${fence}` : fence + code + fence;
}

function writeSpan({ kind, text }: Span, before: Span | undefined, after: string): string {
  if (kind === 'markdown') return text;
  if (kind === 'code') return codeSpan(text);
  if (kind === 'formula') {
    const isAfterWord = !!before && isWords(before) && /[\w$\\]$/.test(before.text);
    return `${isAfterWord ? JOINER : ''}$${text}$${/^[\w$]/.test(after) ? JOINER : ''}`;
  }
  if (kind === 'url') {
    const isAfterWord = /[\w.+-]$/.test(before?.text.slice(-1) ?? '');
    return !isAfterWord && urlAtStart(text + after) === text ? text : `<${text}>`;
  }
  let words = kind === 'text' ? escapeText(text) : text;
  // These would make an image, a footnote or an embed of the link after them.
  if (after.startsWith('[')) words = words.replace(kind === 'text' ? /[!^@]$/ : /(?<!\\)[!^@]$/, '\\$&');
  // And these a link or a definition of the footnote before them.
  if (before?.kind === 'markdown' && before.text.endsWith(']')) words = words.replace(/^[(:]/, '\\$&');
  return words;
}

function writeSpans(spans: Span[], isInLink: boolean): string {
  const row = merged(isInLink ? spans : merged(spans).flatMap(splitUrls));
  const written: string[] = [];
  let after = '';
  for (let index = row.length - 1; index >= 0; index--) {
    const text = writeSpan(row[index] as Span, row[index - 1], after);
    written.push(text);
    after = (text + after).slice(0, URL_REACH);
  }
  return written.reverse().join('');
}

function shownText(markdown: string): string {
  const tokens = dialect.parseInline(markdown, {})[0]?.children ?? [];
  return tokens.map(({ content }) => content).join('');
}

function writeEmphasised(line: Span[], isInLink: boolean): string {
  const keeping = (kept: Emphasis[]): Span[] =>
    line.map((span) => ({ ...span, emphasis: span.emphasis.filter((each) => kept.includes(each)) }));
  const plain = writeSpans(keeping([]), isInLink);
  if (!line.some(({ emphasis }) => emphasis.length)) return plain;
  const expected = shownText(plain);
  for (const { edges, kept } of ATTEMPTS) {
    const markdown = writeSpans(delimit(keeping(kept), edges), isInLink);
    if (shownText(markdown) === expected) return markdown;
  }
  return plain;
}

/** One link as a span, which has the emphasis that all of its parts have, between the spaces at its edges. */
function writeLink(parts: Span[], { href, title }: Link): Span[] {
  const emphasis = parts[0]?.emphasis.filter((each) => parts.every((part) => part.emphasis.includes(each))) ?? [];
  const inner = parts.map((part) => ({ ...part, emphasis: part.emphasis.filter((each) => !emphasis.includes(each)) }));
  const written = writeEmphasised(inner, true);
  const label = written.trim();
  const words = (text: string): Span => ({ kind: 'text', text, emphasis });
  if (!label) return [words(written)];

  const address = escapeAddress(href);
  const isBare = /^https?:\/\//.test(href) && address === href && label === escapeText(href);
  const link: Span = isBare
    ? { kind: 'url', text: href, emphasis }
    : { kind: 'markdown', text: `[${label.replace(/^\^/, '\\^')}](${address}${titleSuffix(title)})`, emphasis };
  return [words(/^\s/.test(written) ? ' ' : ''), link, words(written.trimEnd() === written ? '' : ' ')];
}

function withLinksWritten(line: Span[]): Span[] {
  const groups: Span[][] = [];
  for (const span of line) {
    if (span.link && span.link === groups.at(-1)?.[0]?.link) groups.at(-1)?.push(span);
    else groups.push([span]);
  }
  return merged(groups.flatMap((group) => (group[0]?.link ? writeLink(group, group[0].link) : group)));
}

export function writeLine(line: Span[]): string {
  const markdown = writeEmphasised(withLinksWritten(line), false).replace(/^ +/, '');
  return line[0]?.kind === 'prose' ? markdown : escapeLineStart(markdown);
}
