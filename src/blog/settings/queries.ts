import type { Language } from '../../base/message.ts';
import { findSetting } from '../../db/setting-queries.ts';
import type { Store } from '../../db/store.ts';
import { findImageHosts } from '../images/host-queries.ts';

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

export async function findSite(store: Store): Promise<Site> {
  return {
    ...DEFAULTS,
    ...JSON.parse((await findSetting(store, 'site')) ?? '{}'),
    imageHosts: await findImageHosts(store),
  };
}
