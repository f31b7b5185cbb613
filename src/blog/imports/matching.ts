// Which earlier import each post is. A folder may have moved, a file may have a new name, and two blogs may each have a
// hello.md, so no one field decides.
import { sha256 } from '../../base/secrets.ts';
import type { ImportRecord } from './queries.ts';

export type Identity = Pick<ImportRecord, 'source' | 'root' | 'post_key' | 'title' | 'body_hash' | 'date'>;

export const hashOfBody = (body: string): string => sha256(body.replaceAll('\r', ''));

const siteOf = (key: string): string => key.slice(0, key.indexOf(':'));
const differ = (one: string | null, other: string | null): boolean => !!one && !!other && one !== other;

interface Rule {
  /** Those for which this is the same may be the same post. */
  keyOf(identity: Identity): unknown[] | undefined;
  accepts(post: Identity, record: ImportRecord): boolean;
}

export interface Matches {
  /** By the post's source. */
  records: Map<string, ImportRecord>;
  /** Where this folder or file was in earlier imports. */
  roots: Set<string>;
}

/** `sources` are all that the folder has now, whether or not they are posts. */
export function matchImports(posts: Identity[], all: ImportRecord[], root: string, sources: Set<string>): Matches {
  const records = new Map<string, ImportRecord>();
  const roots = new Set([root]);
  const unclaimed = new Set(all);

  const haveOneKey = (post: Identity, record: ImportRecord): boolean => !differ(post.post_key, record.post_key);
  // A copy is not a move: the file that is still there keeps its article.
  const mayHaveMoved = (post: Identity, record: ImportRecord): boolean =>
    !(roots.has(record.root) && sources.has(record.source)) &&
    !differ(siteOf(post.post_key ?? ''), siteOf(record.post_key ?? ''));
  const wasRenamed = (post: Identity, record: ImportRecord): boolean =>
    roots.has(record.root) && mayHaveMoved(post, record) && !differ(post.date, record.date);
  const rules: Rule[] = [
    { keyOf: ({ root, source }) => [root, source], accepts: haveOneKey },
    { keyOf: ({ post_key, source }) => (post_key ? [post_key, source] : undefined), accepts: () => true },
    { keyOf: ({ source, title }) => [source, title], accepts: haveOneKey },
    { keyOf: ({ source, body_hash }) => [source, body_hash], accepts: haveOneKey },
    { keyOf: ({ post_key }) => (post_key ? [post_key] : undefined), accepts: () => true },
    { keyOf: ({ title, body_hash }) => [title, body_hash], accepts: mayHaveMoved },
    { keyOf: ({ body_hash }) => (body_hash === hashOfBody('') ? undefined : [body_hash]), accepts: wasRenamed },
    { keyOf: ({ title }) => [title], accepts: wasRenamed },
  ];

  for (const { keyOf, accepts } of rules) {
    const byKey = new Map<string, Set<ImportRecord>>();
    for (const record of unclaimed) {
      const key = JSON.stringify(keyOf(record));
      if (key) byKey.set(key, (byKey.get(key) ?? new Set()).add(record));
    }
    for (const post of posts) {
      const candidates = records.has(post.source) ? undefined : byKey.get(JSON.stringify(keyOf(post)));
      for (const record of candidates ?? []) {
        if (!accepts(post, record)) continue;
        records.set(post.source, record);
        candidates?.delete(record);
        unclaimed.delete(record);
        if (record.source === post.source) roots.add(record.root);
        break;
      }
    }
  }
  return { records, roots };
}
