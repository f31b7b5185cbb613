import { randomHex } from '../../base/secrets.ts';
import { findImageHosts, findSetting, saveSetting } from '../../db/settings.ts';
import type { Blog } from '../blog.ts';

export const LANGUAGES = ['en', 'ja'] as const;
export type Language = (typeof LANGUAGES)[number];

export interface SiteSettings {
  name: string;
  description: string;
  language: Language;
  timeZone: string;
}

export interface Site extends SiteSettings {
  imageHosts: string[];
}

const DEFAULTS: SiteSettings = { name: 'Ringi', description: '', language: 'en', timeZone: 'UTC' };

export async function getSite(blog: Blog): Promise<Site> {
  return {
    ...DEFAULTS,
    ...JSON.parse((await findSetting(blog, 'site')) ?? '{}'),
    imageHosts: await findImageHosts(blog),
  };
}

/** Differs after anything that may have changed a public page, in this process or another. */
export function publicVersion(blog: Blog): Promise<string | undefined> {
  return findSetting(blog, 'public_version');
}

export function renewPublicVersion(tx: Blog): Promise<void> {
  return saveSetting(tx, 'public_version', randomHex(8));
}
