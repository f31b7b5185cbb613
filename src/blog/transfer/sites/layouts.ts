// Where each generator keeps its articles, and what it does with one that says nothing of being public.
import { posix } from 'node:path';
import { Refusal } from '../../../base/refusal.ts';
import type { Folder } from '../folder.ts';
import { type Fields, splitFrontMatter } from '../front-matter.ts';

export interface Layout {
  name: 'Zenn' | 'Qiita' | 'Jekyll' | 'Hugo' | 'Astro' | 'Docusaurus' | 'Markdown';
  /** The site's own folder within the imported one: empty, or ending in `/`. */
  base: string;
  holds(path: string): boolean;
  /** Whether the generator publishes a file here unless it is told not to. */
  publishes(path: string): boolean;
}

const MARKDOWN = /\.(md|markdown|mdx|mdoc|mdown|mkdn?|mkdown)$/i;
const OTHER_MARKUP = /\.(html?|adoc|asciidoc|org|rst|textile|ipynb|[rq]md)$/i;
const TOOLING =
  /^(vendor|themes|_site|dist|build|archetypes|scaffolds|_?templates|_layouts|_includes|venv|テンプレート)\//i;
const ABOUT_THE_PROJECT = /^(LICEN[CS]E|CHANGELOG|CONTRIBUTING|CODE_OF_CONDUCT|SECURITY|CLAUDE|AGENTS|GEMINI)\./;
const NO_ARTICLE = /^(readme([._-][a-z]{2}(-[a-z]+)?)?|_?template)\.\w+$/i;
const BLOG_FOLDER = '(blogs?|posts?|articles|news|entries|notes)';
export const DATED_NAME = /^(\d{4}[-_.]\d\d?[-_.]\d\d?)(?:[-_ ]|$)/;

export function markdownFiles({ paths }: Folder): string[] {
  return paths.filter((path) => MARKDOWN.test(path));
}

/** Files that their generator makes articles of, though they are no Markdown. */
export function filesInOtherMarkup({ paths }: Folder, layout: Layout): string[] {
  if (!['Jekyll', 'Hugo'].includes(layout.name)) return [];
  return paths.filter((path) => OTHER_MARKUP.test(path) && !whyNoArticle(layout, path));
}

export function whyNoArticle(layout: Layout, path: string): string | undefined {
  const name = posix.basename(path);
  if (ABOUT_THE_PROJECT.test(name) || NO_ARTICLE.test(name)) return 'It is a README, a template or the like.';
  if (TOOLING.test(path) || (path.startsWith(layout.base) && TOOLING.test(path.slice(layout.base.length))))
    return 'It is among templates, dependencies or built files.';
  if (!path.startsWith(layout.base) || !layout.holds(path.slice(layout.base.length)))
    return `It is not where ${layout.name} keeps articles.`;
  return undefined;
}

/** A path is in the site's folder here. Astro, Docusaurus and Jekyll pass over what starts with an underscore. */
const hasNoUnderscore = (path: string): boolean => !/(^|\/)_/.test(path);

function hugo(base: string, inSite: string[]): Layout {
  const bundles = new Set(
    inSite.filter((path) => /\/index(\.[\w-]+)?\.\w+$/.test(path)).map((path) => posix.dirname(path)),
  );
  const isInSection = (path: string): boolean => /^content\/[^/]+\/(?!_?index\.)/.test(path);
  const hasSections = inSite.some(isInSection);
  const isResource = (path: string): boolean =>
    foldersOf(path).some(
      (folder, depth) => folder !== 'content' && bundles.has(folder) && (depth > 0 || !/\/index\.[^/]+$/.test(path)),
    );
  return {
    name: 'Hugo',
    base,
    holds: (path) =>
      (hasSections ? isInSection(path) : path.startsWith('content/')) && !/\/_index\./.test(path) && !isResource(path),
    publishes: () => true,
  };
}

/** From the nearest outwards. */
export function foldersOf(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index)).reverse();
}

function astro(base: string, inSite: string[]): Layout {
  const blog = new RegExp(`^(src/(content|data|pages)|content|src)/${BLOG_FOLDER}/`);
  const hasBlog = inSite.some((path) => blog.test(path));
  return {
    name: 'Astro',
    base,
    holds: (path) => (hasBlog ? blog : /^src\/content\//).test(path),
    // Whether another collection is shown at all is up to the site's code.
    publishes: (path) => hasBlog && hasNoUnderscore(path),
  };
}

async function docusaurus(folder: Folder, base: string): Promise<Layout> {
  const config = folder.paths.find((path) => path.startsWith(`${base}docusaurus.config.`)) ?? '';
  const code = await folder.readText(config).catch(() => '');
  // A site that turns its blog off often keeps the folder, unless it adds the plugin by hand.
  const isOff = /\bblog['"]?: ?false/.test(code) && !code.includes('content-blog');
  return {
    name: 'Docusaurus',
    base,
    holds: (path) => path.startsWith('blog/'),
    publishes: (path) => !isOff && hasNoUnderscore(path),
  };
}

async function areMost(folder: Folder, paths: string[], matches: (fields: Fields) => boolean): Promise<boolean> {
  let lead = 0;
  for (const path of paths) {
    try {
      lead += matches(splitFrontMatter(await folder.readText(path)).fields ?? new Map()) ? 1 : -1;
    } catch (error) {
      // The import itself reports it.
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return lead > 0;
}

export async function detectLayout(folder: Folder): Promise<Layout> {
  const own = folder.paths.filter((path) => !TOOLING.test(path));
  const files = markdownFiles(folder).filter((path) => !TOOLING.test(path) && !NO_ARTICLE.test(posix.basename(path)));
  /** The folder that has such a file: the imported one, or one directly in it. */
  const baseWith = (marker: string): string | undefined =>
    own.flatMap((path) => new RegExp(`^((?:[^/]+/)??)(?:${marker})`).exec(path)?.[1] ?? []).sort()[0];
  const within = (base: string): string[] =>
    files.flatMap((path) => (path.startsWith(base) ? path.slice(base.length) : []));

  const isZennFile = (path: string): boolean => /^articles\/[^/]+$/.test(path);
  const looksLikeZenn = (fields: Fields): boolean =>
    fields.has('emoji') || /^(tech|idea)$/.test(String(fields.get('type')));
  if (await areMost(folder, files.filter(isZennFile), looksLikeZenn))
    return { name: 'Zenn', base: '', holds: isZennFile, publishes: () => false };

  let base = baseWith(String.raw`docusaurus\.config\.`);
  if (base !== undefined) return docusaurus(folder, base);
  base = baseWith(String.raw`astro\.config\.`);
  if (base !== undefined) return astro(base, within(base));
  base = baseWith(String.raw`(hugo|config)\.(toml|ya?ml)$|(hugo|config)\.json$|config/_default/`);
  if (base !== undefined && within(`${base}content/`).length) return hugo(base, within(base));

  const withRoot = (path: string): string => `/${posix.basename(folder.root)}/${path}`;
  const isJekyllFile = (path: string): boolean => /\/_(posts|drafts)\//.test(withRoot(path));
  if (
    files.some((path) => withRoot(path).includes('/_posts/')) ||
    (folder.find('_config.yml') && files.some(isJekyllFile))
  ) {
    const publishes = (path: string): boolean =>
      /^\d{4}-\d\d?-\d\d?-/.test(posix.basename(path)) && hasNoUnderscore(path.replace(/(^|\/)_posts\//, '$1'));
    return { name: 'Jekyll', base: baseWith(String.raw`_config\.ya?ml$`) ?? '', holds: isJekyllFile, publishes };
  }

  if (folder.find('qiita.config.json'))
    return { name: 'Qiita', base: '', holds: (path) => path.startsWith('public/'), publishes: () => false };
  const isQiita = await areMost(folder, files, (fields) => fields.has('private') && fields.has('id'));
  return { name: isQiita ? 'Qiita' : 'Markdown', base: '', holds: () => true, publishes: () => false };
}
