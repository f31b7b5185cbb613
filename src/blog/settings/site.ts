import { isDeepStrictEqual } from 'node:util';
import type { Person } from '../../audit/actor.ts';
import { type Change, change } from '../../audit/change.ts';
import { LIMITS, lineText, requiredLine } from '../../base/fields.ts';
import { checkField, Refusal } from '../../base/refusal.ts';
import { oneLine, quote } from '../../base/text.ts';
import { deleteImageHost, findImageHosts, insertImageHost, saveSetting } from '../../db/settings.ts';
import type { Blog } from '../blog.ts';
import { getSite, LANGUAGES, type SiteSettings } from './queries.ts';

/** Narrow, because a host goes into a response header. */
export const HOST = /^[a-z0-9][a-z0-9.-]{0,252}(:\d+)?$/;

/** Takes a host or a whole URL. */
function hostOf(given: string): string {
  const text = oneLine(given);
  const host = URL.parse(text.includes('://') ? text : `https://${text}`)?.host ?? '';
  if (!HOST.test(host)) {
    throw new Refusal(`${quote(given)} is not a host name, such as images.example.com.`, 'invalid', 'host');
  }
  return host;
}

export function setImageHost(blog: Blog, person: Person, given: string, isAllowed: boolean): Promise<void> {
  return change(blog, person, async ({ tx, record }) => {
    const host = hostOf(given);
    if ((await findImageHosts(tx)).includes(host) === isAllowed) return;
    await (isAllowed ? insertImageHost : deleteImageHost)(tx, host);
    await record(isAllowed ? 'image_host.allow' : 'image_host.remove', { host });
  });
}

type GivenSettings = Record<keyof SiteSettings, string>;

export type Locale = Pick<GivenSettings, 'language' | 'timeZone'>;

export function saveSite(blog: Blog, person: Person, given: Partial<GivenSettings>): Promise<void> {
  return change(blog, person, (current) => updateSite(current, given));
}

export async function updateSite({ tx, record }: Change, changes: Partial<GivenSettings>): Promise<void> {
  const { imageHosts: _, ...before } = await getSite(tx);
  const given = { ...before, ...changes };
  const language = LANGUAGES.find((known) => known === given.language);
  if (!language) throw new Refusal(`The language is one of ${LANGUAGES.join(', ')}.`, 'invalid', 'language');
  const site: SiteSettings = {
    name: await checkField('name', () => requiredLine('name', given.name, LIMITS.name)),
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
    throw new Refusal(`${quote(given)} is not a time zone, such as Asia/Tokyo.`);
  }
}
