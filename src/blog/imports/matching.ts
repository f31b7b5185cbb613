// Which earlier import each post is. A folder may have moved, a file may have a new name, and two blogs may each have a
// hello.md. So this first finds the earlier imports of the same blog, and only among those each post's own.

import { groupBy } from '../../base/group-by.ts';
import { DAY } from '../../base/time.ts';
import { type Condition, createPairs, type Pairs } from './pairs.ts';
import type { ImportRecord } from './queries.ts';
import * as signs from './signs.ts';

/** Fewer files than this may all have been renamed and rewritten at once. */
const TOO_MANY_TO_REPLACE = 3;

/** What is being imported. */
export interface Contents {
  root: string;
  posts: signs.Identity[];
  /** The sources that are not posts. */
  others: string[];
}

export interface Matches {
  /** What this blog is called among the records. */
  oldBlog: string;
  /** By the source of each post. */
  records: Map<string, ImportRecord>;
  /** By the source of each file that is no post now, and was one. */
  former: Map<string, ImportRecord>;
}

/** Every blog has a "Hello world", but not of the same day. Another time zone may have been assumed before. */
const datesAgree: Condition = ({ date }, record) =>
  !date || !record.date || Math.abs(Date.parse(date) - Date.parse(record.date)) < DAY;

const isAlike: Condition = (post, record) =>
  post.body_hash === record.body_hash ||
  (!!post.date && post.date === record.date) ||
  (post.title === record.title && datesAgree(post, record));

const isFromExportFile = (one: signs.Identity): boolean => !!one.post_key && !signs.serviceOf(one);

function isSameBlog({ root, posts }: Contents, sources: Set<string>, records: ImportRecord[]): boolean {
  const pairs = createPairs(posts, records);
  for (const sign of [signs.sameIdOnService, signs.sameTitleAndDate, signs.sameKeyAndDate]) pairs.add(sign);
  // WordPress gives every new blog the same first post.
  pairs.add(signs.sameBody, (post, record) => !isFromExportFile(post) || datesAgree(post, record));
  for (const sign of [signs.sameKeyAndTitle, signs.sameFileAndTitle]) pairs.add(sign, datesAgree);
  const shared = pairs.bySource.size;
  const isInSamePlace = records.some((record) => record.root === root);
  if (!isInSamePlace) return shared > 0 && shared * 2 >= Math.min(posts.length, records.length);

  const files = records.filter(({ post_key }) => !post_key);
  const hasMostFiles = files.filter(({ source }) => sources.has(source)).length * 2 >= files.length;
  return shared > 0 || (files.length > 0 && (hasMostFiles || files.length < TOO_MANY_TO_REPLACE));
}

/** Two blogs that share some posts pass for one, so outside its own folder a name or an id is never enough. */
function pairWithin({ root, posts }: Contents, sources: Set<string>, records: ImportRecord[]): Pairs {
  const pairs = createPairs(posts, records);
  const isHere: Condition = (_, record) => record.root === root;
  const keptItsText: Condition = (post, record) => post.title === record.title || post.body_hash === record.body_hash;
  pairs.add(
    signs.sameFile,
    (post, record) => isHere(post, record) && !isFromExportFile(post) && keptItsText(post, record),
  );
  // Numbered files can each take the next one's name.
  pairs.add(signs.sameText, (post, record) => isHere(post, record) && !post.post_key);
  pairs.add(
    signs.sameFile,
    (post, record) => isHere(post, record) && (!isFromExportFile(post) || isAlike(post, record)),
  );
  pairs.add(signs.sameIdOnService);
  for (const sign of [signs.sameFile, signs.sameKey]) pairs.add(sign, isAlike);

  // A copy is not a move: the file that is still there keeps its article.
  const hasMoved: Condition = (post, record) => !sources.has(record.source) || post.source === record.source;
  for (const sign of [signs.sameText, signs.sameBody, signs.sameTitleAndDate]) pairs.add(sign, hasMoved);
  for (const sign of [signs.sameNameAndTitle, signs.sameUndatedTitle])
    pairs.add(sign, (post, record) => hasMoved(post, record) && (isHere(post, record) || datesAgree(post, record)));
  return pairs;
}

/** A file that is skipped is not read, so it is known only by its place or its name. */
function findFormer({ others }: Contents, sources: Set<string>, unpaired: Set<ImportRecord>): Matches['former'] {
  const skipped = new Set(others);
  const byName = new Map(others.map((source) => [signs.nameOf(source), source]));
  const former: Matches['former'] = new Map();
  for (const record of unpaired) {
    const source = sources.has(record.source) ? record.source : byName.get(signs.nameOf(record.source));
    if (!isFromExportFile(record) && source && skipped.has(source)) former.set(source, record);
  }
  return former;
}

export function matchImports(contents: Contents, all: ImportRecord[]): Matches {
  const { root, posts, others } = contents;
  const sources = new Set([...posts.map(({ source }) => source), ...others]);
  const byBlog = groupBy(all, ({ old_blog }) => old_blog);
  // Of an article that was erased before imports had records, the migration found only the title in the audit log.
  const onlyTitles = byBlog.get('') ?? [];
  byBlog.delete('');

  const own = [...byBlog.values()].filter((records) => isSameBlog(contents, sources, records)).flat();
  const { bySource, unpaired } = pairWithin(contents, sources, own);
  const isNewBlog = !own.length && byBlog.size > 0;
  const erased = createPairs(isNewBlog ? [] : posts.filter(({ source }) => !bySource.has(source)), onlyTitles);
  erased.add(signs.sameTitle);
  const earlier = own.find((record) => record.root === root) ?? own[0];
  return {
    oldBlog: earlier?.old_blog ?? (byBlog.has(root) ? `${root} ${byBlog.size}` : root),
    records: new Map([...bySource, ...erased.bySource]),
    former: findFormer(contents, sources, unpaired),
  };
}
