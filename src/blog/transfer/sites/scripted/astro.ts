// An Astro site's own code decides what it shows, and where. This goes by its collections and the names of its pages.
import { posix } from 'node:path';
import { slug as slugify } from 'github-slugger';
import type { Folder } from '../../folder.ts';
import { type Fields, firstText } from '../../front-matter.ts';
import type { ReadOptions } from '../../old-blog.ts';
import { addressIn, formerAddresses, listedAliases, pathOf, rootOf, urlOf, withCname } from '../addresses.ts';
import { BLOG_FOLDER, languageOf, MARKDOWN, nameOf, pathsIn, subfolder, whyNeverPost } from '../files.ts';
import { datesOf } from '../metadata.ts';
import { matchesPath } from '../patterns.ts';
import type { Site } from '../site.ts';
import { whyHeldBack } from '../visibility.ts';
import { readScript, type Script, stringOf, stringsOf } from './literals.ts';

/** Starlight keeps its blog among its docs. */
const COLLECTION = /^(?:src\/(?:content\/docs(?=\/blog\/)|content|data|pages)|content|src)\/([^/]+)\//;
/** Such as `blog/[...slug].astro` or `posts/[id]/index.astro`. Its group is the path before the parameter. */
const PAGE_FOR_EACH_POST = /^([^[]*)\[(?:\.\.\.)?(?:slug|id|post)\](?:\/index)?\.astro$/;
const FEED_PAGE = /^([^[]*(?:rss|feed|atom)[^/[]*\.xml)\.[jt]s$/;

function collectionOf(path: string): { folder: string; name: string } | undefined {
  const [folder, name] = COLLECTION.exec(path) ?? [];
  return folder && name ? { folder, name } : undefined;
}

/** The page that is named like the collection, else one named like any blog, else one at the top. */
function routeOf(routes: string[], collection: string): string {
  return (
    routes.find((route) => posix.basename(route) === collection) ??
    routes.find((route) => BLOG_FOLDER.test(posix.basename(route))) ??
    routes.find((route) => route === '') ??
    collection
  );
}

/** By the `glob({ base, pattern })` loaders that cover the file, if there are any. */
function whyNotLoaded(collections: Script | undefined, path: string): string | undefined {
  if (!collections) return "the site's list of collections cannot be read, and may leave it out";
  const verdicts = collections.objects.flatMap(({ base, pattern }) => {
    const folder = subfolder('', stringOf(base) ?? COLLECTION.exec(path)?.[0] ?? '');
    if (base === undefined || pattern === undefined || !path.startsWith(folder)) return [];
    // `(md|mdx)` means the same as `{md,mdx}`.
    const globs =
      stringsOf(pattern)?.map((glob) => glob.replace(/@?\(([\w|]*)\)/g, (_, all) => `{${all.replaceAll('|', ',')}}`)) ??
      [];
    const matches = (glob: string): boolean => matchesPath(glob.replace(/^!?(\.\/)?/, ''), path.slice(folder.length));
    const matching = globs.filter(matches);
    return matching.length > 0 && !matching.some((glob) => glob.startsWith('!'));
  });
  return verdicts.length && !verdicts.includes(true) ? "its collection's pattern may leave it out" : undefined;
}

export async function openAstro(folder: Folder, base: string, { timeZone, from }: ReadOptions): Promise<Site> {
  const script = await readScript(folder, base, /^astro\.config\.\w+$/);
  const collections = await readScript(folder, base, /^src\/content[./]config\.\w+$/);
  const config = script?.objects.findLast((object) => 'site' in object || 'integrations' in object) ?? {};
  const publicFolder = subfolder(base, stringOf(config.publicDir) ?? 'public');
  const origin = URL.parse(stringOf(config.site) ?? '')?.origin ?? '';
  const root =
    from ?? (await withCname(folder, addressIn(rootOf(origin), `${stringOf(config.base) ?? ''}/`), [publicFolder]));
  const pages = pathsIn(folder, `${base}src/pages/`);
  const routes = pages.flatMap((page) => PAGE_FOR_EACH_POST.exec(page)?.[1] ?? []);

  const isInBlog = (path: string): boolean => BLOG_FOLDER.test(collectionOf(path)?.name ?? '');
  const hasBlog = pathsIn(folder, base).some((path) => MARKDOWN.test(path) && isInBlog(path));
  const isPost = (path: string): boolean => (hasBlog ? isInBlog(path) : path.startsWith('src/content/'));

  function pathInSite(path: string, fields: Fields): string {
    const { folder: inCollection = '', name = '' } = collectionOf(path) ?? {};
    const stem = path.normalize().replace(/(\/index)?\.\w+$/, '');
    if (path.startsWith('src/pages/')) return stem.slice('src/pages/'.length);
    const id = stem
      .slice(inCollection.length)
      .split('/')
      .map((segment) => slugify(segment));
    return `${routeOf(routes, name)}/${firstText(fields, 'slug') || id.join('/')}`;
  }

  function whyUnsure(path: string): string | undefined {
    if (!hasBlog) return "only the site's code can tell whether it shows this collection";
    if (/(^|\/)_/.test(path)) return 'Astro sites pass over names that start with _';
    return whyNotLoaded(collections, path);
  }

  return {
    generator: 'Astro',
    url: urlOf(root),
    feeds: pages.flatMap((page) => FEED_PAGE.exec(page)?.[1] ?? []).map((path) => addressIn(pathOf(root), path)),
    notes: [],
    staticFolders: [publicFolder, base],
    whySkipped: (path) =>
      whyNeverPost(path, base) ??
      (path.startsWith(base) && isPost(path.slice(base.length)) ? undefined : 'It is not where Astro keeps posts.'),
    describe(source, file) {
      const fields: Fields = file.fields ?? new Map();
      const path = source.slice(base.length);
      return {
        fields,
        name: nameOf(path),
        markup: { language: languageOf(path), breaksLines: !!script?.text.includes('remark-breaks') },
        ...datesOf(fields, path, timeZone),
        whyDraft: file.fields
          ? (whyHeldBack(path, fields, { timeZone, isPublicByDefault: true }) ?? whyUnsure(path))
          : 'it has no front matter',
        address: addressIn(root, pathInSite(path, fields) + (config.trailingSlash === 'never' ? '' : '/')),
        aliases: [...listedAliases(fields), ...formerAddresses(fields)].map((alias) => addressIn(root, alias)),
      };
    },
  };
}
