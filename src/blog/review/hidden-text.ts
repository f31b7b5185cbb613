import { findCredentials } from '../../base/credentials.ts';
import { codePointName, findInvisibles } from '../../base/invisible.ts';
import { CONTENT_FIELDS, type Content } from '../articles/content.ts';
import type { LinkPreview } from '../articles/link-previews.ts';
import { findUnshown, type Link, type UnshownText } from '../markdown/locating/unshown.ts';
import { createParser } from '../markdown/parsing/parser.ts';
import { linesOf } from './comments/text.ts';

const MAX_REPORTED = 20;

export interface TextLocation {
  field: (typeof CONTENT_FIELDS)[number] | 'link_previews';
  line: number;
  /** A kind of credential, or the name of a character. */
  what: string;
}

interface Scanned {
  credentials: TextLocation[];
  invisibles: TextLocation[];
  invisibleCount: number;
}

export interface HiddenContent extends Scanned {
  /** Public text that the page doesn't show, and that the live revision doesn't hide in the same way. */
  unshown: UnshownText[];
  /** Those that the live revision doesn't have under the same words. */
  links: Link[];
  /** What the two revisions have in common of both. */
  alreadyPublic: string[];
  /** The lines that the live revision's page leaves out and this one's doesn't. */
  surfacing: string[];
}

const { unescapeAll } = createParser().utils;

/** Readers get `&#x200B;` and `\_` as the characters that they stand for. Every line keeps its number. */
function decoded(body: string): string {
  return linesOf(body)
    .map((line) => unescapeAll(line).replaceAll('\n', ' '))
    .join('\n');
}

type Reviewed = Content & { link_previews?: LinkPreview[] };

function textIn(content: Reviewed, field: TextLocation['field']): string {
  if (field === 'body') return decoded(content.body);
  if (field !== 'link_previews') return String(content[field] ?? '');
  const previews = content.link_previews ?? [];
  return previews.flatMap(({ title, description, site_name }) => [title, description, site_name]).join('\n');
}

/** Tells whether an offset in the text is on a line that none of the others has. */
function newLineTester(text: string, others: string[]): (index: number) => boolean {
  if (!others.length) return () => true;
  const known = new Set(others.flatMap((other) => other.split('\n')));
  const isNew = new Uint8Array(text.length);
  let start = 0;
  for (const line of text.split('\n')) {
    if (!known.has(line)) isNew.fill(1, start, start + line.length);
    start += line.length + 1;
  }
  return (index) => isNew[index] === 1;
}

/** It passes over the lines that `known` has, for credentials and for invisible characters. */
async function scan(content: Reviewed, known?: Record<'credentials' | 'invisibles', Reviewed[]>): Promise<Scanned> {
  const hidden: Scanned = { credentials: [], invisibles: [], invisibleCount: 0 };
  for (const field of [...CONTENT_FIELDS, 'link_previews'] as const) {
    const text = textIn(content, field);
    const add = (locations: TextLocation[], index: number, what: string): void => {
      if (locations.length < MAX_REPORTED)
        locations.push({ field, what, line: text.slice(0, index).split('\n').length });
    };
    const textsIn = (others: Reviewed[] = []): string[] => others.map((other) => textIn(other, field));
    const [forCredentials, forInvisibles] = [textsIn(known?.credentials), textsIn(known?.invisibles)];
    if (!text || forCredentials.includes(text)) continue;
    const isNewCredential = newLineTester(text, forCredentials);
    const isNewInvisible = newLineTester(text, forInvisibles);
    for (const { index, what } of await findCredentials(text)) {
      if (isNewCredential(index)) add(hidden.credentials, index, what);
    }
    for (const { index, character } of findInvisibles(text)) {
      if (!isNewInvisible(index)) continue;
      hidden.invisibleCount++;
      add(hidden.invisibles, index, codePointName(character));
    }
  }
  return hidden;
}

function compare<Item>(before: Item[], after: Item[]): { added: Item[]; kept: Item[]; removed: Item[] } {
  const byValue = (items: Item[]): Map<string, Item> => new Map(items.map((item) => [JSON.stringify(item), item]));
  const [old, next] = [byValue(before), byValue(after)];
  return {
    added: [...next].flatMap(([key, item]) => (old.has(key) ? [] : [item])),
    kept: [...next].flatMap(([key, item]) => (old.has(key) ? [item] : [])),
    removed: [...old].flatMap(([key, item]) => (next.has(key) ? [] : [item])),
  };
}

/** Tells apart links with the same words, such as "here", so that they can't swap their targets unnoticed. */
function numbered(links: Link[]): (Link & { number: number })[] {
  const counts = new Map<string, number>();
  return links.map((link) => {
    const number = (counts.get(link.label) ?? 0) + 1;
    counts.set(link.label, number);
    return { ...link, number };
  });
}

function compareUnshown(liveBody: string, body: string): Omit<HiddenContent, keyof Scanned> {
  const [before, after] = [findUnshown(liveBody), findUnshown(body)];
  const [texts, links] = [compare(before.texts, after.texts), compare(numbered(before.links), numbered(after.links))];
  return {
    unshown: texts.added,
    links: [...new Map(links.added.map((link) => [JSON.stringify([link.label, link.href]), link])).values()],
    alreadyPublic: [...new Set([...links.kept.map(({ address }) => address), ...texts.kept.map(({ text }) => text)])],
    surfacing: texts.removed.flatMap(({ text }) => text.split('\n').map((line) => line.trim())).filter(Boolean),
  };
}

/** What a reader of the preview would not notice, in every field. */
export async function findHidden(content: Reviewed, liveBody: string): Promise<HiddenContent> {
  return { ...(await scan(content)), ...compareUnshown(liveBody, content.body) };
}

/**
 * The same without what `old` has too. `withGroups` is `old` with the changes that are shown as groups. Those bring no
 * link and no invisible character, but one could complete a credential.
 */
export async function findNewlyHidden(
  content: Reviewed,
  old: Reviewed,
  withGroups: Reviewed,
  isAllGrouped: boolean,
): Promise<HiddenContent> {
  return {
    ...(await scan(content, { credentials: [old], invisibles: [old, withGroups] })),
    ...(isAllGrouped ? compareUnshown('', '') : compareUnshown(withGroups.body, content.body)),
    alreadyPublic: [],
  };
}
