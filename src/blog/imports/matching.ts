// Which earlier import each post is. A folder may have moved, a file may have a new name, and two blogs may each have a
// hello.md. So this first finds the earlier imports of the same blog, and only among those each post's own.

import { groupBy } from '../../base/group-by.ts';
import { areNear, type FindCandidates, indexPosts, type Step, timeOf } from './candidates.ts';
import { pairOff } from './pairs.ts';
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

const keptItsText = (post: signs.Identity, record: ImportRecord): boolean =>
  post.title === record.title || post.body_hash === record.body_hash;

const isAlike = (post: signs.Identity, record: ImportRecord): boolean =>
  post.body_hash === record.body_hash ||
  (!!post.date && post.date === record.date) ||
  (post.title === record.title && areNear(timeOf(post), timeOf(record)));

const isFromExportFile = (one: signs.Identity): boolean => !!one.post_key && !signs.serviceOf(one);

const STEPS_BETWEEN_BLOGS: Step[] = [
  { sign: signs.sameIdOnService },
  { sign: signs.sameTitleAndDate },
  { sign: signs.sameKeyAndDate },
  { sign: signs.sameBody, posts: (post) => !isFromExportFile(post) },
  // WordPress gives every new blog the same first post.
  { sign: signs.sameBody, posts: isFromExportFile, nearInTime: true },
  { sign: signs.sameKeyAndTitle, nearInTime: true },
  { sign: signs.sameFileAndTitle, nearInTime: true },
];

function isSameBlog(
  { root, posts }: Contents,
  sources: Set<string>,
  findCandidates: FindCandidates,
  records: ImportRecord[],
): boolean {
  const shared = pairOff(findCandidates, records, STEPS_BETWEEN_BLOGS).bySource.size;
  const isInSamePlace = records.some((record) => record.root === root);
  if (!isInSamePlace) return shared > 0 && shared * 2 >= Math.min(posts.length, records.length);

  const files = records.filter(({ post_key }) => !post_key);
  const hasMostFiles = files.filter(({ source }) => sources.has(source)).length * 2 >= files.length;
  return shared > 0 || (files.length > 0 && (hasMostFiles || files.length < TOO_MANY_TO_REPLACE));
}

/** Two blogs that share some posts pass for one, so outside its own folder a name or an id is never enough. */
function stepsWithinBlog(root: string, sources: Set<string>): Step[] {
  const isHere = (record: ImportRecord): boolean => record.root === root;
  // A copy is not a move: the file that is still there keeps its article.
  const hasMoved = (record: ImportRecord): boolean => !sources.has(record.source);
  return [
    { sign: signs.sameFile, records: isHere, posts: (post) => !isFromExportFile(post), accepts: keptItsText },
    // Numbered files can each take the next one's name.
    { sign: signs.sameText, records: isHere, posts: (post) => !post.post_key },
    {
      sign: signs.sameFile,
      records: isHere,
      accepts: (post, record) => !isFromExportFile(post) || isAlike(post, record),
    },
    { sign: signs.sameIdOnService },
    { sign: signs.sameFile, accepts: isAlike },
    { sign: signs.sameKeyAndBody },
    { sign: signs.sameKeyAndDate },
    { sign: signs.sameKeyAndTitle, nearInTime: true },
    { sign: signs.sameText, records: hasMoved },
    { sign: signs.sameBody, records: hasMoved },
    { sign: signs.sameTitleAndDate, records: hasMoved },
    { sign: signs.sameNameAndTitle, records: (record) => hasMoved(record) && isHere(record) },
    { sign: signs.sameNameAndTitle, records: hasMoved, nearInTime: true },
    { sign: signs.sameUndatedTitle, records: hasMoved },
  ];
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

  const findCandidates = indexPosts(posts);
  const own = [...byBlog.values()].filter((records) => isSameBlog(contents, sources, findCandidates, records)).flat();
  const { bySource, unpaired } = pairOff(findCandidates, own, stepsWithinBlog(root, sources));
  const isNewBlog = !own.length && byBlog.size > 0;
  const byTitle: Step = { sign: signs.sameTitle, posts: ({ source }) => !bySource.has(source) };
  const erased = pairOff(findCandidates, isNewBlog ? [] : onlyTitles, [byTitle]);
  const earlier = own.find((record) => record.root === root) ?? own[0];
  return {
    oldBlog: earlier?.old_blog ?? (byBlog.has(root) ? `${root} ${byBlog.size}` : root),
    records: new Map([...bySource, ...erased.bySource]),
    former: findFormer(contents, sources, unpaired),
  };
}
