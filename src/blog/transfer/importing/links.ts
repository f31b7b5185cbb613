// Where a link of the old site leads now.
import { posix } from 'node:path';
import { unescape as decodePercents } from 'node:querystring';
import type { Plan, Target } from '../../imports/plan.ts';
import { isSafeLink } from '../../markdown/parsing/parser.ts';
import { paths } from '../../paths.ts';
import { keysLike, redirectKey } from '../../redirects/keys.ts';
import { offload } from '../../worker/pool.ts';
import type { OldBlog, Post } from '../old-blog.ts';
import type { OldAddresses } from './old-addresses.ts';

export interface PostAddresses extends Pick<Post, 'source' | 'key' | 'address' | 'aliases'> {
  headingLines: string;
}

export type Destination =
  | { kind: 'here'; address: string; title?: string }
  | { kind: 'old site'; address: string }
  /** It can be no link here. `why` completes "the link …". */
  | { kind: 'none'; why: string }
  | { kind: 'unknown' };

/** Gives nothing for a link that is right as it is. */
export type LinkResolver = (post: Post, address: string) => Promise<Destination | undefined>;

const ON_A_SERVICE = [
  ['zenn', /^https?:\/\/zenn\.dev\/[^/]+\/articles\/([\w-]+)\/?(?:[?#]|$)/],
  ['qiita', /^https?:\/\/qiita\.com\/(?:[^/]+\/)?(?:items|private)\/([\da-f]+)(?:\.md|\/)?(?:[?#]|$)/],
] as const;
/** Readers' comments stay on the old site. */
const COMMENT = /^#comment-[\da-f]+$/;
const SOURCE_FILE = /\.(md|markdown|mdx)$/i;

/** A bundle goes by its folder, and a translation by the same name. */
const stemOf = (path: string): string =>
  path
    .normalize()
    .toLowerCase()
    .replace(/(\/index)?(\.[a-z]{2}(-[a-z]+)?)?\.(md|markdown|mdx|html)$/, '');

/** Hugo, Jekyll and Obsidian find a file by the end of its path, if only one ends so. */
function indexByEnding(sources: string[]): Map<string, string | undefined> {
  const index = new Map<string, string | undefined>();
  for (const source of sources) {
    const segments = stemOf(source).split('/');
    for (const ending of segments.map((_, first) => segments.slice(first).join('/')))
      index.set(ending, index.has(ending) ? undefined : source);
  }
  return index;
}

export function createLinkResolver(blog: OldBlog, old: OldAddresses, posts: PostAddresses[], plan: Plan): LinkResolver {
  const byKey = new Map<string, Target | undefined>(plan.others);
  const byAddress = new Map<string | undefined, Target | undefined>();
  const aliasHosts = new Set<string | undefined>();
  // The live ones last, so that a draft with the same address does not take their place.
  const isLive = ({ source }: PostAddresses): number => Number(plan.posts.get(source)?.isLive);
  for (const { source, key, address, aliases } of posts.toSorted((one, other) => isLive(one) - isLive(other))) {
    if (key) byKey.set(key, plan.posts.get(source));
    for (const one of address ? [...aliases, address] : aliases) {
      byAddress.set(redirectKey(one), plan.posts.get(source));
      aliasHosts.add(URL.parse(one)?.hostname);
    }
  }
  const byEnding = indexByEnding(posts.map(({ source }) => source));
  const headingLines = new Map<Target | undefined, string>(
    posts.map((one) => [plan.posts.get(one.source), one.headingLines]),
  );
  const feeds = new Set(blog.feeds.map(redirectKey));
  /** A plain folder may have been written for this blog, and link to its articles already. */
  const ownPaths = new Set([...plan.posts.values()].map(paths.live));

  function byFile(post: Post, path: string): Target | undefined {
    const beside = posix.join(posix.dirname(post.source), path).normalize();
    const source = byEnding.get(stemOf(beside)) ?? byEnding.get(stemOf(posix.join('/', path)).slice(1));
    return plan.posts.get(beside) ?? plan.posts.get(source ?? '');
  }

  function byUrl(url: URL): Target | undefined {
    const key = ON_A_SERVICE.map(([name, pattern]) => `${name}:${pattern.exec(url.href)?.[1]}`).find((one) =>
      byKey.has(one),
    );
    if (key) return byKey.get(key);
    const isOurs = old.isOnSite(url) || aliasHosts.has(url.hostname);
    const like = isOurs ? keysLike(redirectKey(url.href) ?? '') : [];
    return like.map((one) => byAddress.get(one)).find(Boolean);
  }

  async function fragmentIn(target: Target, { hash }: URL): Promise<string> {
    const lines = hash && headingLines.get(target);
    const id = lines && (await offload('findHeading', lines, hash.slice(1)));
    return id ? `#${id}` : hash;
  }

  return async (post, address) => {
    if (!isSafeLink(address)) return { kind: 'none', why: 'is not to a web page, an email address or a telephone' };
    const url = old.resolve(post, address);
    if (!url || !/^https?:$/.test(url.protocol)) return undefined;
    const isRelative = !URL.canParse(address) && !address.startsWith('//');
    if (COMMENT.test(url.hash) && old.isKnown(url) && post.address)
      return isRelative ? { kind: 'old site', address: url.href } : undefined;
    if (address.startsWith('#')) return undefined;
    const path = decodePercents(address.replace(/[?#].*/s, ''));
    const namesFile = isRelative && SOURCE_FILE.test(path);
    const target = (namesFile && byFile(post, path)) || byUrl(url) || (isRelative && byFile(post, path));
    // A draft may link to another draft: both may be published later.
    const isReadable = target && (target.isLive || (!!post.whyDraft && !!target.slug));
    if (isReadable)
      return {
        kind: 'here',
        address: paths.live(target) + (await fragmentIn(target, url)),
        title: target.title,
      };
    if (old.isOnSite(url) && feeds.has(redirectKey(url.href))) return { kind: 'here', address: paths.feed };
    if (!isRelative || path === '/' || ownPaths.has(path.replace(/\.md$/, ''))) return undefined;
    if (namesFile) return { kind: 'none', why: 'is to no live post' };
    return old.isKnown(url) ? { kind: 'old site', address: url.href } : { kind: 'unknown' };
  };
}
