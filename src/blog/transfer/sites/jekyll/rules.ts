// Which files Jekyll reads, and what `defaults` adds to them. Paths here start at the site's source folder.
import { posix } from 'node:path';
import { textOf, textsOf } from '../../front-matter.ts';
import { foldersOf } from '../files.ts';
import { matchesPath } from '../patterns.ts';
import { asSettings, listOf, type Settings } from '../settings.ts';

const SPECIAL_NAME = /^[._#~]/;
const POST_NAME = /^(\d{2,4}-\d\d?-\d\d?)-(.*)\.[^.]+$/;
const ALWAYS_EXCLUDED = ['gemfiles', 'vendor/bundle/', 'vendor/cache/', 'vendor/gems/', 'vendor/ruby/'];

export interface PostPath {
  /** The folders above `_posts`, which are categories. */
  folders: string[];
  /** The path below `_posts`. */
  entry: string;
  isDraft: boolean;
  date?: string;
  slug: string;
}

export function parsePostPath(path: string): PostPath | undefined {
  const names = path.split('/');
  const index = names.slice(0, -1).findIndex((name) => name === '_posts' || name === '_drafts');
  if (index < 0) return undefined;
  const [, date, slug = posix.parse(path).name] = POST_NAME.exec(posix.basename(path)) ?? [];
  return {
    folders: names.slice(0, index),
    entry: names.slice(index + 1).join('/'),
    isDraft: names[index] === '_drafts',
    // Ruby reads a year of two digits as one of this century.
    date: date?.replace(/^\d\d-/, '20$&'),
    slug: slug.normalize(),
  };
}

const fromSource = (pattern: string): string => pattern.replace(/^\.?\/+/, '');

/** A pattern matches the start of a path, or all of it as a glob whose `*` also crosses folders. */
function isListed(patterns: string[], path: string): boolean {
  return patterns
    .map(fromSource)
    .some((pattern) => path.startsWith(pattern) || matchesPath(pattern.replace(/\*+/g, '***'), path));
}

export function collectionsFolder(config: Settings): string {
  return posix.join(fromSource(textOf(config.collections_dir)) || '.', '/').replace('./', '');
}

/** Completes "It is a draft, because …". */
export function whyUnread(config: Settings, path: string, post: PostPath): string | undefined {
  const included = textsOf(config.include);
  const excluded = [...textsOf(config.exclude), ...ALWAYS_EXCLUDED].filter((pattern) => !included.includes(pattern));
  const steps = [
    ...post.folders.map((name, depth) => ({ name, whole: post.folders.slice(0, depth + 1).join('/') })),
    { name: post.entry, whole: path },
  ];
  for (const { name, whole } of steps) {
    const names = [name, posix.basename(name)];
    if (names.some((one) => isListed(included, one))) continue;
    if (isListed(excluded, whole)) return "the site's exclude setting matches it";
    const isCollectionsFolder = `${whole}/` === collectionsFolder(config);
    if (!isCollectionsFolder && names.some((one) => SPECIAL_NAME.test(one)))
      return 'Jekyll passes over names that start with _, # or ~';
  }
  if (!path.startsWith(collectionsFolder(config))) return "it is outside the site's collections_dir";
  if (post.isDraft) return 'it is in _drafts';
  return post.date ? undefined : 'Jekyll publishes only files whose names start with YYYY-MM-DD-';
}

function isInScope(config: Settings, scope: Settings, path: string, { isDraft }: PostPath): boolean {
  const type = textOf(scope.type).replace(/s?$/, 's');
  if (scope.type && type !== (isDraft ? 'drafts' : 'posts')) return false;
  const collections = collectionsFolder(config);
  const inCollections = (whole: string): string =>
    whole.startsWith(collections) ? whole.slice(collections.length) : whole;
  const pattern = fromSource(textOf(scope.path));
  if (!pattern.includes('*')) return inCollections(path).startsWith(inCollections(pattern));
  return [path, ...foldersOf(path)].some((candidate) => matchesPath(pattern.replace(/\/$/, ''), candidate));
}

/** The values that apply to a post, the weakest first: a longer path wins, and then a scope that names a type. */
export function defaultsFor(config: Settings, path: string, post: PostPath): Settings[] {
  const weightOf = (scope: Settings): number => textOf(scope.path).length * 2 + (scope.type ? 1 : 0);
  return listOf(config.defaults)
    .map((rule) => ({ scope: asSettings(rule.scope), values: asSettings(rule.values) }))
    .filter(({ scope }) => isInScope(config, scope, path, post))
    .sort((one, other) => weightOf(one.scope) - weightOf(other.scope))
    .map(({ values }) => values);
}
