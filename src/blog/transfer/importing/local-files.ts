import { posix } from 'node:path';
import { unescape as decodePercents } from 'node:querystring';
import type { Folder } from '../folder.ts';
import type { OldBlog, Post } from '../old-blog.ts';
import type { OldAddresses } from './old-addresses.ts';

export type FileFinder = (post: Post, address: string) => string | undefined;

/** Finds the file of the folder that a post's address means, as its generator would have served it. */
export function createFileFinder(folder: Folder, { staticFolders, url }: OldBlog, old: OldAddresses): FileFinder {
  const sitePath = url ? decodePercents(new URL(url).pathname) : '/';
  const byName = new Map(folder.paths.toReversed().map((path) => [posix.basename(path).normalize(), path]));
  const served = (path: string): string[] =>
    [path, ...(path.startsWith(sitePath) ? [path.slice(sitePath.length)] : [])].flatMap((inSite) =>
      staticFolders.map((top) => posix.join(top, `./${inSite}`)),
    );

  function candidatesFor({ source, markup }: Post, path: string): string[] {
    if (path.startsWith('/')) return served(path);
    const { dir, name } = posix.parse(source);
    // Docusaurus's and Astro's names for the site's folder and for its sources.
    const aliased = served(path.replace(/^@site\//, '').replace(/^[@~]\/?/, 'src/'));
    // Hexo keeps a post's files in a folder of its name, and Obsidian finds a file by its name anywhere.
    const byConvention =
      markup.generator === 'Markdown' ? [posix.join(dir, name, path), byName.get(path.normalize()) ?? ''] : [];
    return [posix.join(dir, path), ...aliased, ...byConvention];
  }

  return (post, address) => {
    const url = old.resolve(post, address);
    if (!url || !old.isOnSite(url)) return undefined;
    const written = URL.canParse(address) ? [] : [address, decodePercents(address.replace(/[?#].*/, ''))];
    const path = decodePercents(url.pathname);
    // A page bundle's files are served beside its page, wherever that is.
    const page = decodePercents(old.resolve(post, '.')?.pathname ?? '');
    const inBundle = post.address && path.startsWith(page) ? [path.slice(page.length)] : [];
    return [
      ...[...written, ...inBundle].flatMap((one) => candidatesFor(post, one.replaceAll('\\', '/'))),
      ...served(path),
    ]
      .map(folder.find)
      .find(Boolean);
  };
}
