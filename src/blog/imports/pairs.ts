import type { ImportRecord } from './queries.ts';
import { type Identity, type Sign, serviceOf } from './signs.ts';

export type Condition = (post: Identity, record: ImportRecord) => boolean;

export interface Pairs {
  bySource: Map<string, ImportRecord>;
  unpaired: Set<ImportRecord>;
  add(signOf: Sign, accepts?: Condition): void;
}

/** An article that was posted on both Zenn and Qiita is two posts. */
const mayBeOnePost: Condition = (post, record) =>
  !serviceOf(post) || !serviceOf(record) || serviceOf(post) === serviceOf(record);

/** Pairs off posts and records, by one sign after another. */
export function createPairs(posts: Identity[], records: ImportRecord[]): Pairs {
  const bySource = new Map<string, ImportRecord>();
  const unpaired = new Set(records);

  function add(signOf: Sign, accepts: Condition = () => true): void {
    const bySign = new Map<string | undefined, Set<ImportRecord>>();
    for (const record of unpaired) bySign.set(signOf(record), (bySign.get(signOf(record)) ?? new Set()).add(record));
    bySign.delete(undefined);
    for (const post of posts.filter(({ source }) => !bySource.has(source))) {
      const candidates = bySign.get(signOf(post));
      for (const record of candidates ?? []) {
        if (!mayBeOnePost(post, record) || !accepts(post, record)) continue;
        bySource.set(post.source, record);
        unpaired.delete(record);
        candidates?.delete(record);
        break;
      }
    }
  }

  return { bySource, unpaired, add };
}
