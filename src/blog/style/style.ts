import type { Actor, Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { exactText } from '../../base/fields.ts';
import { checkField, Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { withLineFeeds } from '../../base/text.ts';
import { saveSetting } from '../../db/setting-queries.ts';
import type { Blog } from '../blog.ts';
import { offload } from '../worker/pool.ts';
import { STYLE_LIMITS } from './limits.ts';
import type { PrhFile } from './prh/files.ts';
import { findStyle, type HouseStyle } from './queries.ts';
import { readTerms } from './terms/lines.ts';
import type { PrhReport } from './terms/merging.ts';

export type { HouseStyle, PrhFile, PrhReport };

export const TEXT_FIELDS = ['rules', 'terms'] as const;

export type TextField = (typeof TEXT_FIELDS)[number];

export interface StyleChanges extends Partial<HouseStyle> {
  /** Of the texts that the person started from. A text that someone else has changed since is not overwritten. */
  fingerprints?: Partial<Record<TextField, string>>;
  /** Their terms are added to the list. */
  prhFiles?: PrhFile[];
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

async function addPrhFiles(list: string, files: PrhFile[]): Promise<{ terms: string; report: PrhReport }> {
  const size = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  if (size > STYLE_LIMITS.prhBytes)
    throw new Refusal('prh.too_large', { size: STYLE_LIMITS.prhBytes / 1e6 }, 'too_large');
  const { terms, report } = await offload('withPrhTerms', list, await offload('readPrhFiles', files));
  return { terms: checkedText('terms', terms), report };
}

export async function saveStyle(blog: Blog, person: Person, given: StyleChanges): Promise<PrhReport> {
  authorize(person, 'settings.manage');
  const texts: Partial<HouseStyle> = {};
  for (const field of TEXT_FIELDS) {
    const text = given[field];
    if (text !== undefined) texts[field] = await checkField(field, () => checkedText(field, text));
  }
  // Expressions run on the worker, and so before the transaction.
  const { terms: savedTerms } = await findStyle(blog);
  const { terms: typedTerms } = texts;
  if (typedTerms) await checkField('terms', () => offload('refuseContradictions', typedTerms, savedTerms));
  const { prhFiles = [] } = given;
  const fingerprints = { ...given.fingerprints };
  let report: PrhReport = { added: 0, known: 0, leftOut: [] };
  if (prhFiles.length) {
    if (typedTerms === undefined) fingerprints.terms = fingerprintOf(savedTerms);
    ({ terms: texts.terms, report } = await checkField('prh', () => addPrhFiles(typedTerms ?? savedTerms, prhFiles)));
  }

  return change(blog, person, async ({ tx, record }) => {
    const before = await findStyle(tx);
    const after = { ...before, ...texts, checksJapanese: given.checksJapanese ?? before.checksJapanese };
    for (const field of TEXT_FIELDS) {
      const started = fingerprints[field];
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
