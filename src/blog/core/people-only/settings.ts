import { Refusal } from '../../../base/refusal.ts';
import { oneLine, quote } from '../../../base/text.ts';
import { deleteImageHost, insertImageHost, saveSetting } from '../../store/settings.ts';
import type { Person } from '../actor.ts';
import type { Blog } from '../blog.ts';
import { change } from '../change.ts';
import { LIMITS, lineText, requiredLine } from '../fields.ts';
import { LANGUAGES, type SiteSettings } from '../site.ts';

/** Narrow, because a host goes into a response header. */
export const HOST = /^[a-z0-9][a-z0-9.-]{0,252}(:\d+)?$/;

/** Takes a host or a whole URL. */
function hostOf(given: string): string {
  const text = oneLine(given);
  const host = URL.parse(text.includes('://') ? text : `https://${text}`)?.host ?? '';
  if (!HOST.test(host)) {
    throw new Refusal(`${quote(given)} is not a host name, such as images.example.com.`);
  }
  return host;
}

export function setImageHost(blog: Blog, person: Person, given: string, isAllowed: boolean): Promise<void> {
  return change(blog, person, async ({ tx, record }) => {
    const host = hostOf(given);
    await (isAllowed ? insertImageHost : deleteImageHost)(tx, host);
    await record(isAllowed ? 'image_host.allow' : 'image_host.remove', { host });
  });
}

export function saveSite(blog: Blog, person: Person, given: Record<keyof SiteSettings, string>): Promise<void> {
  return change(blog, person, async ({ tx, record }) => {
    const language = LANGUAGES.find((known) => known === given.language);
    if (!language) throw new Refusal(`The language is one of ${LANGUAGES.join(', ')}.`);
    const site: SiteSettings = {
      name: requiredLine('name', given.name, LIMITS.name),
      description: lineText('description', given.description, LIMITS.summary),
      language,
      timeZone: cleanTimeZone(given.timeZone),
    };
    await saveSetting(tx, 'site', JSON.stringify(site));
    await record('site.save', { ...site });
  });
}

export function cleanTimeZone(given: string): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: given.trim() }).resolvedOptions().timeZone;
  } catch {
    throw new Refusal(`${quote(given)} is not a time zone, such as Asia/Tokyo.`);
  }
}
