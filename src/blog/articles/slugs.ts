import { checkLength } from '../../base/fields.ts';
import { Refusal } from '../../base/refusal.ts';
import { randomHex } from '../../base/secrets.ts';
import { quote } from '../../base/text.ts';
import type { Store } from '../../db/store.ts';
import { LIMITS } from '../limits.ts';
import { isSlugInAnyRevision } from './queries/slugs.ts';

const MAX_DERIVED_LENGTH = 60;

export function isSlug(text: string): boolean {
  return /^[a-z0-9][a-z0-9_-]*$/.test(text);
}

export function cleanSlug(given: string): string {
  const slug = given.trim();
  checkLength('slug', slug, LIMITS.slug);
  if (!isSlug(slug)) {
    throw new Refusal('article.bad_slug', { slug: quote(slug) });
  }
  return slug;
}

/** Many Japanese titles share their only ASCII word, so a derived slug that is taken gets a suffix. */
export async function deriveSlug(store: Store, title: string): Promise<string> {
  const plain = title
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '');
  const words = (plain.match(/[a-z0-9]+/g) ?? []).join('-');
  const slug =
    words.length > MAX_DERIVED_LENGTH ? words.slice(0, MAX_DERIVED_LENGTH + 1).replace(/-[^-]*$/, '') : words;
  if (!/[a-z]/.test(slug)) return randomHex(5);
  return (await isSlugInAnyRevision(store, slug)) ? `${slug}-${randomHex(3)}` : slug;
}
