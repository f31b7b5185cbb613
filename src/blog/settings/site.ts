import { isDeepStrictEqual } from 'node:util';
import type { Admin } from '../../accounts/people/admin-queries.ts';
import type { NewAdmin } from '../../accounts/people/admins.ts';
import { finishSetup } from '../../accounts/people/setup.ts';
import type { Actor, Person } from '../../audit/actor.ts';
import { type Change, change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { lineText, requiredLine } from '../../base/fields.ts';
import { LANGUAGES } from '../../base/message.ts';
import { checkField, Refusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import { saveSetting } from '../../db/setting-queries.ts';
import type { Blog } from '../blog.ts';
import { LIMITS } from '../limits.ts';
import type { Site } from './queries.ts';
import { findSite, type SiteSettings } from './queries.ts';

export type { Site, SiteSettings };

type GivenSettings = Record<keyof SiteSettings, string>;

export type Locale = Pick<GivenSettings, 'language' | 'timeZone'>;

export async function getSite(blog: Blog, actor: Actor): Promise<Site> {
  authorize(actor, 'site.read');
  return findSite(blog);
}

/** Makes the first admin and sets the locale together. The code is the credential. */
export function setUpBlog(blog: Blog, code: string, admin: Omit<NewAdmin, 'role'>, locale: Locale): Promise<Admin> {
  return finishSetup(blog, code, admin, (current) => updateSite(current, locale));
}

export async function saveSite(blog: Blog, person: Person, given: Partial<GivenSettings>): Promise<void> {
  authorize(person, 'settings.manage');
  return change(blog, person, (current) => updateSite(current, given));
}

async function updateSite({ tx, record }: Change, changes: Partial<GivenSettings>): Promise<void> {
  const { imageHosts: _, ...before } = await findSite(tx);
  const given = { ...before, ...changes };
  const language = LANGUAGES.find((known) => known === given.language);
  if (!language) throw new Refusal('site.bad_language', { languages: LANGUAGES.join(', ') }, 'invalid', 'language');
  const site: SiteSettings = {
    name: await checkField('name', () => requiredLine('name', given.name, LIMITS.siteName)),
    description: await checkField('description', () => lineText('description', given.description, LIMITS.summary)),
    language,
    timeZone: await checkField('timeZone', () => cleanTimeZone(given.timeZone)),
  };
  if (isDeepStrictEqual(site, before)) return;
  await saveSetting(tx, 'site', JSON.stringify(site));
  await record('site.save', { ...site });
}

export function cleanTimeZone(given: string): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: given.trim() }).resolvedOptions().timeZone;
  } catch {
    throw new Refusal('site.bad_time_zone', { text: quote(given) });
  }
}
