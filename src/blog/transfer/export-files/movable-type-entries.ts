// The format ends an entry with a line of eight hyphens and a section with one of five, and escapes neither.
// So such a line counts only if what must come after it does.
import { cutShort, MAX_ITEM, readText } from './text.ts';

export interface Entry {
  /** Each key's values, since a category's is repeated. */
  fields: Map<string, string[]>;
  sections: Map<string, string>;
  comments: number;
  isTooLarge: boolean;
}

/** An editor may have left spaces before it. */
const LINE_END = /[ \t]{0,20}\r?\n/.source;
const ENTRY_END = new RegExp(String.raw`(?<=\n)-{8}${LINE_END}`, 'g');
const LONGEST_ENTRY_END = 32;
const HEAD_END = new RegExp(String.raw`\n-{5}${LINE_END}`);
const MAX_HEAD = 20_000;
const FIELD = /^([A-Z][A-Z\d_ ]*):(.*)$/s;
const SECTION_NAME = /BODY|EXTENDED BODY|EXCERPT|KEYWORDS|COMMENT|PING|CF50_[\w-]+/.source;
const SECTION_END = String.raw`\r?\n-{5}(?:${LINE_END}){1,20}`;
const SECTION_START = new RegExp(String.raw`${SECTION_END}(${SECTION_NAME}):[ \t]*(?=\r?\n|$)`, 'g');
const LAST_SECTION_END = new RegExp(`${SECTION_END}$`);

function headLines(text: string): string[] {
  const start = text.slice(0, MAX_HEAD);
  const end = start.search(HEAD_END);
  return end < 0 ? [] : start.slice(0, end).trim().split(/\r?\n/);
}

export function startsEntry(text: string): boolean {
  const lines = headLines(text);
  return FIELD.test(lines[0] ?? '') && lines.some((line) => /^(?:TITLE|DATE|STATUS):/.test(line));
}

function parseEntry(text: string): Entry {
  const entry: Entry = { fields: new Map(), sections: new Map(), comments: 0, isTooLarge: text.length > MAX_ITEM };
  for (const line of headLines(text)) {
    const [, key, value = ''] = FIELD.exec(line) ?? [];
    if (key) entry.fields.set(key, [...(entry.fields.get(key) ?? []), value.trim()]);
  }
  const content = text.replace(LAST_SECTION_END, '');
  let open: { name: string; start: number } | undefined;
  const close = (end: number): void => {
    if (open) entry.sections.set(open.name, content.slice(open.start, end).replace(/^\r?\n/, ''));
  };
  for (const { 0: heading, 1: name = '', index } of content.matchAll(SECTION_START)) {
    const isFromReader = name === 'COMMENT' || name === 'PING';
    // From the first comment on, whatever looks like a part of the post may be a reader's text.
    if (!isFromReader && (entry.comments || entry.sections.has(name) || name === open?.name)) continue;
    close(index);
    open = isFromReader ? undefined : { name, start: index + heading.length };
    if (isFromReader) entry.comments++;
  }
  close(content.length);
  return entry;
}

function joined(text: string, more: string): string {
  return text.length > MAX_ITEM ? text : text + more;
}

/** What stands before each line of eight hyphens, and that line. */
async function* readPieces(path: string): AsyncGenerator<{ text: string; end: string }> {
  let text = '';
  let unread = '\n';
  for await (const chunk of readText(path)) {
    unread += chunk;
    let done = 1;
    for (const { 0: end, index } of unread.matchAll(ENTRY_END)) {
      yield { text: joined(text, unread.slice(done, index)), end };
      text = '';
      done = index + end.length;
    }
    // A line may be split between two chunks. One character that is done stays too, to tell where a line starts.
    const kept = Math.max(done, unread.length - LONGEST_ENTRY_END);
    text = joined(text, unread.slice(done, kept));
    unread = unread.slice(kept - 1);
  }
  const last = /\n-{8}[ \t\r]*$/.exec(unread);
  if (last) yield { text: joined(text, unread.slice(1, last.index + 1)), end: '' };
  else if ((text + unread.slice(1)).trim()) throw cutShort(path);
}

export async function* readEntries(path: string): AsyncGenerator<Entry> {
  let entry = '';
  let lastEnd = '';
  for await (const { text, end } of readPieces(path)) {
    const followsLastSection = LAST_SECTION_END.test(entry.slice(-500));
    if (startsEntry(text) || (followsLastSection && /^\s*[A-Z][A-Z ]*:/.test(text))) {
      if (entry) yield parseEntry(entry);
      entry = text;
    } else if (entry) entry = joined(entry, lastEnd + text);
    lastEnd = end;
  }
  if (entry) yield parseEntry(entry);
}
