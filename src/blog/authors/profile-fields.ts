import { exactText } from '../../base/fields.ts';
import { checkField, Refusal } from '../../base/refusal.ts';
import { fold, oneLine, quote, withLineFeeds } from '../../base/text.ts';
import { isSlug } from '../articles/slugs.ts';
import type { Profile } from './profile-queries.ts';

export const PROFILE_LIMITS = { biography: 500, biographyLines: 10, linkCount: 5, link: 500, address: 50 };

/** As a person typed it. */
export interface GivenProfile {
  picture: string | null;
  biography: string;
  /** One on each line. */
  links: string;
  address: string;
}

function cleanBiography(given: string): string {
  const text = exactText('biography', withLineFeeds(given).trim(), PROFILE_LIMITS.biography);
  const lines = text.split('\n').map(oneLine);
  if (lines.length > PROFILE_LIMITS.biographyLines)
    throw new Refusal('profile.too_many_lines', { count: PROFILE_LIMITS.biographyLines }, 'too_large');
  return lines.join('\n').trim();
}

/** Gives it as a browser would ask for it, so that a reviewer sees a look-alike host or a hidden character. */
function cleanLink(text: string): string {
  const tooLong = new Refusal('profile.link_too_long', { link: quote(text), limit: PROFILE_LIMITS.link }, 'too_large');
  if (text.length > PROFILE_LIMITS.link) throw tooLong;
  if (/\s/.test(text)) throw new Refusal('profile.link_with_space', { link: quote(text) });
  const url = /^https?:\/\//i.test(text) ? URL.parse(text) : null;
  if (!url) throw new Refusal('profile.bad_link', { link: quote(text) });
  if (url.username || url.password) throw new Refusal('profile.link_with_user', { host: url.host });
  if (url.href.length > PROFILE_LIMITS.link) throw tooLong;
  return url.href;
}

function cleanLinks(given: string): string[] {
  const count = PROFILE_LIMITS.linkCount;
  const links: string[] = [];
  for (const [line] of given.matchAll(/\S.*/g)) {
    if (links.length === count) throw new Refusal('profile.too_many_links', { count }, 'too_large');
    links.push(cleanLink(line.trim()));
  }
  return [...new Set(links)];
}

/** Folds the full-width letters that a Japanese input method may have typed. */
function cleanAddress(given: string): string | null {
  const limit = PROFILE_LIMITS.address;
  const address = fold(exactText('author_address', given.trim(), limit));
  if (!address) return null;
  if (address.length > limit || !isSlug(address)) throw new Refusal('profile.bad_address', { address: quote(given) });
  return address;
}

export async function cleanProfile(given: GivenProfile): Promise<Profile> {
  return {
    picture: given.picture,
    biography: await checkField('biography', () => cleanBiography(given.biography)),
    links: await checkField('links', () => cleanLinks(given.links)),
    address: await checkField('address', () => cleanAddress(given.address)),
  };
}
