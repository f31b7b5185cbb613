import type { OldBlog, Post } from '../old-blog.ts';

/** Stands in while the old site's address is not known, so that paths can still be compared. */
const UNKNOWN_SITE = 'https://old-site.invalid/';
/** Where a relative link starts on these, whoever's article it is in. */
const SERVICES: Partial<Record<OldBlog['generator'], string>> = {
  Zenn: 'https://zenn.dev/link/articles/',
  Qiita: 'https://qiita.com/items/',
};

export interface OldAddresses {
  /** What an address in this post meant on the old site. */
  resolve(post: Pick<Post, 'address'>, address: string): URL | undefined;
  isOnSite(url: URL): boolean;
  /** Whether it has a real host. */
  isKnown(url: URL): boolean;
}

const hostOf = ({ hostname }: URL): string => hostname.replace(/^www\./, '');

/** `addresses` are the posts' own, whose hosts count as the site's. */
export function createOldAddresses({ url, generator }: OldBlog, addresses: string[]): OldAddresses {
  const base = SERVICES[generator] ?? url ?? UNKNOWN_SITE;
  const hosts = new Set([url ?? base, base, ...addresses].flatMap((address) => URL.parse(address) ?? []).map(hostOf));
  return {
    resolve: (post, address) => URL.parse(address, URL.parse(post.address ?? '', base)?.href ?? base) ?? undefined,
    isOnSite: (one) => hosts.has(hostOf(one)),
    isKnown: (one) => one.hostname !== new URL(UNKNOWN_SITE).hostname,
  };
}
