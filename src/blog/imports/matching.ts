// Which earlier import each post is. A folder may have moved, a file may have a new name, and two blogs may each have a
// hello.md. So this first finds the earlier imports of the same blog, and only among those each post's own.
import { posix } from 'node:path';
import { sha256 } from '../../base/secrets.ts';
import type { ImportRecord } from './queries.ts';

export type Identity = Pick<ImportRecord, 'source' | 'post_key' | 'title' | 'body_hash' | 'date'>;

export const hashOfBody = (body: string): string => sha256(body.replaceAll('\r', ''));

/** What two imports of one post have in common. Nothing if the post lacks a part of it. */
type Sign = (identity: Identity) => string | undefined;

const sign = (...parts: (string | null)[]): string | undefined => (parts.includes(null) ? undefined : parts.join('\n'));
const bodyOf = ({ body_hash }: Identity): string | null => (body_hash === hashOfBody('') ? null : body_hash);

const sameFile: Sign = ({ source }) => source;
const sameKey: Sign = ({ post_key }) => sign(post_key);
const sameBody: Sign = (one) => sign(bodyOf(one));
const sameText: Sign = ({ title, body_hash }) => sign(title, body_hash);
const sameTitleAndDate: Sign = ({ title, date }) => sign(title, date);
const sameUndatedTitle: Sign = ({ title, date }) => (date ? undefined : title);
/** Zenn and Qiita give an id only once. Those of an export are one blog's own. */
const sameIdOnService: Sign = ({ post_key }) => (/^(zenn|qiita):/.test(post_key ?? '') ? sign(post_key) : undefined);
const sameKeyAndTitle: Sign = ({ post_key, title }) => sign(post_key, title);
const sameFileAndTitle: Sign = ({ source, title }) => sign(source, title);

const SIGNS_IN_ANY_BLOG = [sameIdOnService, sameBody, sameTitleAndDate];
/** Every blog has a "Hello world", so these count only where the dates don't differ. */
const WEAK_SIGNS_IN_ANY_BLOG = [sameKeyAndTitle, sameFileAndTitle];
const SIGNS_OF_A_RENAME = [sameText, sameBody, sameTitleAndDate, sameUndatedTitle];
/** Fewer files than this may all have been rewritten at once. */
const TOO_MANY_TO_REWRITE = 3;

const differ = (one: string | null, other: string | null): boolean => !!one && !!other && one !== other;

/** Pairs off posts and records, by one sign after another. */
class Pairs {
  readonly bySource = new Map<string, ImportRecord>();
  readonly unpaired: Set<ImportRecord>;
  readonly #posts: Identity[];

  constructor(posts: Identity[], records: ImportRecord[]) {
    this.#posts = posts;
    this.unpaired = new Set(records);
  }

  add(signOf: Sign, accepts = (_post: Identity, _record: ImportRecord): boolean => true): void {
    const bySign = new Map<string | undefined, Set<ImportRecord>>();
    for (const record of this.unpaired)
      bySign.set(signOf(record), (bySign.get(signOf(record)) ?? new Set()).add(record));
    bySign.delete(undefined);
    for (const post of this.#posts.filter(({ source }) => !this.bySource.has(source))) {
      const candidates = bySign.get(signOf(post));
      for (const record of candidates ?? []) {
        if (!accepts(post, record)) continue;
        this.bySource.set(post.source, record);
        this.unpaired.delete(record);
        candidates?.delete(record);
        break;
      }
    }
  }
}

function isSameBlog(posts: Identity[], sources: Set<string>, root: string, records: ImportRecord[]): boolean {
  const pairs = new Pairs(posts, records);
  for (const one of SIGNS_IN_ANY_BLOG) pairs.add(one);
  for (const one of WEAK_SIGNS_IN_ANY_BLOG) pairs.add(one, (post, record) => !differ(post.date, record.date));
  const shared = pairs.bySource.size;
  if (!records.some((record) => record.root === root))
    return shared > 0 && shared * 2 >= Math.min(posts.length, records.length);
  // In the same place, it is another blog only if nothing is left of this one.
  const files = records.filter(({ post_key }) => !post_key);
  const postSources = new Set(posts.map(({ source }) => source));
  const hasFormerPost = files.some(({ source }) => sources.has(source) && !postSources.has(source));
  return shared > 0 || hasFormerPost || (files.length > 0 && records.length < TOO_MANY_TO_REWRITE);
}

/** A page bundle goes by its folder. */
const nameOf = (source: string): string => posix.basename(source.replace(/\/index\.[^/]+$/, ''));

export interface Matches {
  /** What this blog is called among the records. */
  oldBlog: string;
  /** By the source of each post. */
  records: Map<string, ImportRecord>;
  /** By the source of each file that is no post now, and was one. */
  former: Map<string, ImportRecord>;
}

/** `others` are the sources that are not posts. */
export function matchImports(posts: Identity[], others: string[], root: string, all: ImportRecord[]): Matches {
  const byBlog = new Map<string, ImportRecord[]>();
  for (const record of all) {
    if (!byBlog.has(record.old_blog)) byBlog.set(record.old_blog, []);
    byBlog.get(record.old_blog)?.push(record);
  }
  const sources = new Set([...posts.map(({ source }) => source), ...others]);
  const own = [...byBlog].flatMap(([name, records]) =>
    name && isSameBlog(posts, sources, root, records) ? records : [],
  );

  const pairs = new Pairs(posts, own);
  pairs.add(sameFile, (post, record) => !differ(post.post_key, record.post_key));
  pairs.add(sameKey);
  // A copy is not a move: the file that is still there keeps its article.
  for (const one of SIGNS_OF_A_RENAME)
    pairs.add(one, (post, record) => !sources.has(record.source) || post.source === record.source);
  // Of an article that was erased before its record could outlive it, the audit log has kept only the title.
  const erased = new Pairs(
    posts.filter(({ source }) => !pairs.bySource.has(source)),
    byBlog.get('') ?? [],
  );
  erased.add(({ title }) => title);

  const byName = new Map(others.map((source) => [nameOf(source), source]));
  const former = [...pairs.unpaired].flatMap((record): [string, ImportRecord][] => {
    const source = sources.has(record.source) ? record.source : byName.get(nameOf(record.source));
    return source && !pairs.bySource.has(source) ? [[source, record]] : [];
  });
  return {
    oldBlog: own[0]?.old_blog ?? (byBlog.has(root) ? `${root} ${byBlog.size}` : root),
    records: new Map([...pairs.bySource, ...erased.bySource]),
    former: new Map(former),
  };
}
