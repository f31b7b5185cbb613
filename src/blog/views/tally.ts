import { MINUTE } from '../../base/time.ts';
import { REFERRERS } from './referrers.ts';

/** Midnight falls on a quarter of an hour in every time zone, so counting needn't know the blog's. */
const SLOT_MS = 15 * MINUTE;
/** Past so many entries, a new host counts as other. */
export const MAX_ENTRIES_WITH_HOSTS = 20_000;
/** Past so many, a view that needs a new entry is lost. Only a long outage of the database gets here. */
export const MAX_ENTRIES = 50_000;

const FIXED_REFERRERS: string[] = Object.values(REFERRERS);

export interface TalliedViews {
  /** The start of the quarter of an hour. */
  time: number;
  article_id: number;
  referrer: string;
  count: number;
}

const keyOf = (time: number, articleId: number, referrer: string): string =>
  `${time / SLOT_MS}/${articleId}/${referrer}`;

/** The views that this process has counted and not yet stored. */
export class Tally {
  // Only the keys hold text. A host on its own may be a slice of the request's header, and would keep that alive.
  readonly #counts = new Map<string, number>();

  add(articleId: number, referrer: string): void {
    const time = Math.floor(Date.now() / SLOT_MS) * SLOT_MS;
    const key = keyOf(time, articleId, referrer);
    const count = this.#counts.get(key);
    const room = FIXED_REFERRERS.includes(referrer) ? MAX_ENTRIES : MAX_ENTRIES_WITH_HOSTS;
    if (count || this.#counts.size < room) this.#counts.set(key, (count ?? 0) + 1);
    else if (referrer !== REFERRERS.other) this.add(articleId, REFERRERS.other);
  }

  list(): TalliedViews[] {
    return Array.from(this.#counts, ([key, count]) => {
      const [slot, articleId, referrer = ''] = key.split('/');
      return { time: Number(slot) * SLOT_MS, article_id: Number(articleId), referrer, count };
    });
  }

  /** Leaves what was counted since they were listed. */
  subtract(stored: TalliedViews[]): void {
    for (const { time, article_id, referrer, count } of stored) {
      const key = keyOf(time, article_id, referrer);
      const left = (this.#counts.get(key) ?? 0) - count;
      if (left > 0) this.#counts.set(key, left);
      else this.#counts.delete(key);
    }
  }
}
