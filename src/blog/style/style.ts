import type { Actor, Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { exactText } from '../../base/fields.ts';
import { type Message, message } from '../../base/message.ts';
import { checkField, Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { quote, withLineFeeds } from '../../base/text.ts';
import { saveSetting } from '../../db/setting-queries.ts';
import type { Blog } from '../blog.ts';
import { offload } from '../worker/pool.ts';
import { STYLE_LIMITS } from './limits.ts';
import type { PrhFile, PrhTerms } from './prh/files.ts';
import { findStyle, type HouseStyle } from './queries.ts';
import { readTerms, writeTerm, writeWrong } from './terms/lines.ts';
import type { Term } from './terms/term.ts';

export type { HouseStyle, PrhFile };

export const TEXT_FIELDS = ['rules', 'terms'] as const;

export type TextField = (typeof TEXT_FIELDS)[number];

export interface StyleChanges extends Partial<HouseStyle> {
  /** Of the texts that the person started from. A text that someone else has changed since is not overwritten. */
  fingerprints?: Partial<Record<TextField, string>>;
  /** Their terms are added to the list. */
  prhFiles?: PrhFile[];
}

export interface PrhReport {
  added: number;
  /** How many were in the list already. */
  known: number;
  leftOut: Message[];
}

export async function getStyle(blog: Blog, actor: Actor): Promise<HouseStyle> {
  authorize(actor, 'articles.read');
  return findStyle(blog);
}

function tidied(text: string): string {
  // Blank lines at the start stay, since a refusal counts lines as they were typed.
  return withLineFeeds(text)
    .replace(/^\uFEFF/, '')
    .trimEnd();
}

export function fingerprintOf(text: string): string {
  return sha256(tidied(text)).slice(0, 16);
}

function checkedText(field: TextField, text: string): string {
  const checked = exactText(`style_${field}`, tidied(text), STYLE_LIMITS[field]);
  if (field === 'terms') readTerms(checked);
  return checked;
}

async function readPrh(files: PrhFile[]): Promise<PrhTerms> {
  const size = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  if (size > STYLE_LIMITS.prhBytes)
    throw new Refusal('prh.too_large', { size: STYLE_LIMITS.prhBytes / 1e6 }, 'too_large');
  return files.length ? offload('readPrhFiles', files) : { lines: [], leftOut: [] };
}

function wrongKeyOf(term: Term): string {
  return writeWrong(term) || `→ ${term.right.toLowerCase()}`;
}

/** A term that the list has stays as it is. */
function withPrhTerms(list: string, { lines, leftOut }: PrhTerms): { terms: string; report: PrhReport } {
  const listed = new Map(readTerms(list).map((term) => [wrongKeyOf(term), term]));
  const added: string[] = [];
  const contradicted: Message[] = [];
  for (const term of readTerms(lines.join('\n'))) {
    const earlier = listed.get(wrongKeyOf(term));
    if (!earlier) {
      listed.set(wrongKeyOf(term), term);
      added.push(writeTerm(term));
    } else if (earlier.right !== term.right) {
      contradicted.push(message('prh.contradicts', { term: quote(writeTerm(term)), right: quote(earlier.right) }));
    }
  }
  const known = lines.length - added.length - contradicted.length;
  return {
    terms: checkedText('terms', [list, ...added].filter(Boolean).join('\n')),
    report: { added: added.length, known, leftOut: [...leftOut, ...contradicted] },
  };
}

export async function saveStyle(blog: Blog, person: Person, given: StyleChanges): Promise<PrhReport> {
  authorize(person, 'settings.manage');
  const texts: Partial<HouseStyle> = {};
  for (const field of TEXT_FIELDS) {
    const text = given[field];
    if (text !== undefined) texts[field] = await checkField(field, () => checkedText(field, text));
  }
  const prh = await checkField('prh', () => readPrh(given.prhFiles ?? []));

  return change(blog, person, async ({ tx, record }) => {
    const before = await findStyle(tx);
    const typed = { ...before, ...texts, checksJapanese: given.checksJapanese ?? before.checksJapanese };
    const { terms, report } = await checkField('prh', () => withPrhTerms(typed.terms, prh));
    const after = { ...typed, terms };
    for (const field of TEXT_FIELDS) {
      const started = given.fingerprints?.[field];
      const isStale = field in texts && started !== undefined && started !== fingerprintOf(before[field]);
      if (isStale && after[field] !== before[field]) throw new Refusal('style.changed', {}, 'conflict', field);
    }
    const fields = (Object.keys(after) as (keyof HouseStyle)[]).filter((field) => after[field] !== before[field]);
    if (!fields.length) return report;
    await saveSetting(tx, 'style', JSON.stringify(after));
    await record('style.save', { fields });
    return report;
  });
}
