// Reads WXR as a stream of the records in its channel.
import { SaxesParser } from 'saxes';
import { cutShort, MAX_ITEM, readText, refusal } from './text.ts';

/** A child of `<channel>`: an item, an author, or a single value such as its link. */
export interface ChannelRecord {
  name: string;
  text: string;
  fields: Map<string, string>;
  categories: { domain: string; nicename: string; name: string }[];
  meta: { key: string; value: string }[];
  comments: number;
  isTooLarge: boolean;
}

const RECORD_DEPTH = 3;
/** Plugins keep large data in the others. */
const USED_META = new Set(['_thumbnail_id', '_wp_old_slug', '_wp_attachment_image_alt', 'footnotes']);
/** WordPress writes control characters and HTML's entities as they are, and PHP prints its warnings around the XML. */
const HARMLESS_ERROR = /disallowed character\.|undefined entity|declaration must be at the start|outside of root/;

function emptyRecord(name: string): ChannelRecord {
  return { name, text: '', fields: new Map(), categories: [], meta: [], comments: 0, isTooLarge: false };
}

export async function* readRecords(path: string): AsyncGenerator<ChannelRecord> {
  const parser = new SaxesParser();
  const open: string[] = [];
  const finished: ChannelRecord[] = [];
  let record = emptyRecord('');
  let [text, metaKey] = ['', ''];
  let held = 0;
  let isComplete = false;

  const isUnused = (): boolean =>
    open.includes('wp:comment') || (open.at(-1) === 'wp:meta_value' && !USED_META.has(metaKey));
  function addText(more: string): void {
    if (open.length < RECORD_DEPTH || isUnused()) return;
    if (held + more.length > MAX_ITEM) record.isTooLarge = true;
    else [text, held] = [text + more, held + more.length];
  }
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentag', ({ name }) => {
    open.push(name);
    text = '';
    if (open.length === RECORD_DEPTH) [record, held] = [emptyRecord(name), 0];
  });
  parser.on('closetag', ({ name, attributes: { domain = 'category', nicename = '' } }) => {
    if (open.length === 1) isComplete = true;
    else if (open.length === RECORD_DEPTH) finished.push({ ...record, text });
    else if (name === 'wp:comment') record.comments++;
    else if (name === 'category') record.categories.push({ domain, nicename, name: text });
    else if (open.length === RECORD_DEPTH + 1) record.fields.set(name, text);
    else if (name === 'wp:meta_key') metaKey = text.trim();
    else if (name === 'wp:meta_value' && !isUnused()) record.meta.push({ key: metaKey, value: text });
    open.pop();
  });
  parser.on('error', ({ message }) => {
    if (isComplete || HARMLESS_ERROR.test(message)) return;
    throw refusal(path, `is not well-formed XML. Line ${message}`);
  });

  // saxes has no limit of its own, and reports a text only at its end.
  const buffers = parser as unknown as { text: string };
  for await (const chunk of readText(path)) {
    parser.write(chunk);
    if (buffers.text.length > MAX_ITEM) {
      buffers.text = '';
      record.isTooLarge ||= !isUnused();
    }
    yield* finished.splice(0);
  }
  if (!isComplete) throw cutShort(path);
}

export function fieldOf({ fields }: ChannelRecord, name: string): string {
  return fields.get(name)?.trim() ?? '';
}

export function metaOf({ meta }: ChannelRecord, wanted: string): string[] {
  return meta.filter(({ key }) => key === wanted).map(({ value }) => value.trim());
}
