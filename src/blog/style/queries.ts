import { findSetting } from '../../db/setting-queries.ts';
import type { Store } from '../../db/store.ts';

export interface HouseStyle {
  /** Free text, for models and people to read. */
  rules: string;
  /** The list as it was typed. */
  terms: string;
  checksJapanese: boolean;
}

const DEFAULTS: HouseStyle = { rules: '', terms: '', checksJapanese: true };

export async function findStyle(store: Store): Promise<HouseStyle> {
  return { ...DEFAULTS, ...JSON.parse((await findSetting(store, 'style')) ?? '{}') };
}
