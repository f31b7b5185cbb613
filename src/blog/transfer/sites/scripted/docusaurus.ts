import { posix } from 'node:path';
import type { Folder } from '../../folder.ts';
import { type Fields, firstText } from '../../front-matter.ts';
import type { ReadOptions } from '../../old-blog.ts';
import { addressIn, formerAddresses, listedAliases, pathOf, rootOf, urlOf, withCname } from '../addresses.ts';
import { nameOf, subfolder, whyNeverPost, withoutDate } from '../files.ts';
import { datesOf } from '../metadata.ts';
import { matchesPath } from '../patterns.ts';
import { asSettings, readAuthors, type Settings, setting, textSetting } from '../settings.ts';
import type { Site } from '../site.ts';
import { whyHeldBack } from '../visibility.ts';
import { COMPUTED, readScript, type Script, stringOf, stringsOf } from './literals.ts';

const DEFAULT_INCLUDE = ['**/*.{md,mdx}'];
const DEFAULT_EXCLUDE = ['**/_*.{md,mdx}', '**/_*/**', '**/__tests__/**'];
const DATE_IN_PATH = /^(?<before>.*)(?<date>\d{4}[-/]\d\d?[-/]\d\d?)[-/]?(?<after>.*)$/;
const TRANSLATION = /^i18n\/[^/]+\/docusaurus-plugin-content-blog[^/]*\/(.+)/;

/** The options of the preset's blog or of one blog plugin. */
interface Blog {
  folder: string;
  route: string;
  options: Settings;
  whyDraft?: string;
}

/** A plugin is given as `[name, options]`. A site may wrap the blog's in one of its own. */
function isBlogPlugin([name, options]: unknown[]): boolean {
  if (typeof name !== 'string' || typeof options === 'string') return false;
  return name.includes('content-blog') || (/blog/i.test(name) && 'routeBasePath' in asSettings(options));
}

const isPresetOptions = (object: Settings): boolean =>
  object.blog === false || ('blog' in object && ('docs' in object || 'theme' in object));

function blogsOf(base: string, script: Script | undefined): Blog[] {
  const blogOf = (value: unknown, whyDraft?: string): Blog => {
    const options = asSettings(value);
    return {
      folder: subfolder(base, stringOf(options.path) ?? 'blog'),
      route: stringOf(options.routeBasePath) ?? 'blog',
      options,
      whyDraft: [value, options.path].includes(COMPUTED) ? "the site's config computes its blog's settings" : whyDraft,
    };
  };
  if (!script) return [blogOf({}, "the site's config cannot be read, and may hide it")];
  const plugins = script.arrays.filter(isBlogPlugin).map(([, options]) => blogOf(options));
  const presetOptions = script.arrays.find(([name]) => /(^|-)classic$/.test(stringOf(name) ?? ''))?.[1];
  const preset = presetOptions ?? script.objects.find(isPresetOptions);
  const value = preset === COMPUTED ? COMPUTED : asSettings(preset).blog;
  // A site that turns its blog off often keeps the folder.
  return [...plugins, blogOf(value, value === false ? "the site's config turns its blog off" : undefined)];
}

function whyExcluded({ options }: Blog, path: string): string | undefined {
  const include = stringsOf(options.include ?? DEFAULT_INCLUDE);
  const exclude = stringsOf(options.exclude ?? DEFAULT_EXCLUDE);
  if (!include || !exclude) return "the site's config computes which files its blog has";
  // Such as `+(a|b)`, which is not understood here.
  if (exclude.some((glob) => glob.includes('('))) return "the blog's exclude setting may match it";
  const isListed = (globs: string[]): boolean =>
    globs.some((glob) => [glob, `${glob}/**`].some((one) => matchesPath(posix.normalize(one), path)));
  return isListed(include) && !isListed(exclude) ? undefined : 'Docusaurus leaves out a file of this name or place';
}

/** A date anywhere in the path moves to its front. */
function defaultSlug(path: string): string {
  const stem = path.normalize().replace(/(\/index)?\.mdx?$/, '');
  const { before, date, after } = DATE_IN_PATH.exec(stem)?.groups ?? {};
  return date ? `${date.replaceAll('-', '/')}/${before}${after}` : stem;
}

function isMdx(config: Settings, path: string, fields: Fields): boolean {
  const format = textSetting(fields.get('mdx'), 'format') || stringOf(setting(config, 'markdown', 'format')) || 'mdx';
  return format === 'detect' ? path.endsWith('.mdx') : format !== 'md';
}

export async function openDocusaurus(folder: Folder, base: string, { timeZone, from }: ReadOptions): Promise<Site> {
  const script = await readScript(folder, base, /^docusaurus\.config\.\w+$/);
  const config = script?.objects.findLast((object) => 'baseUrl' in object) ?? {};
  const statics = (stringsOf(config.staticDirectories) ?? ['static']).map((name) => subfolder(base, name));
  const configured = addressIn(rootOf(stringOf(config.url) ?? ''), `${stringOf(config.baseUrl) ?? ''}/`);
  const root = from ?? (await withCname(folder, configured, statics));
  const { locales, defaultLocale } = asSettings(config.i18n);
  const otherLocales = (stringsOf(locales) ?? []).filter((locale) => locale !== defaultLocale);
  const blogs = blogsOf(base, script);
  const blogOf = (path: string): Blog | undefined => blogs.find((blog) => path.startsWith(blog.folder));
  const authors = await Promise.all(
    blogs.map((blog) =>
      readAuthors(folder, posix.join(blog.folder, stringOf(blog.options.authorsMapPath) ?? 'authors.yml')),
    ),
  );
  return {
    generator: 'Docusaurus',
    url: urlOf(root),
    feeds: blogs.flatMap(({ route }) =>
      ['rss.xml', 'atom.xml'].map((name) => addressIn(pathOf(root), `${route}/${name}`)),
    ),
    notes: [],
    staticFolders: [...statics, base],
    authors: new Map(authors.flatMap((list) => [...list])),
    whySkipped(path) {
      const original = TRANSLATION.exec(path.slice(base.length))?.[1];
      if (original) return `It is a translation of ${blogs[0]?.folder}${original}.`;
      return whyNeverPost(path, base) ?? (blogOf(path) ? undefined : 'It is not where Docusaurus keeps posts.');
    },
    describe(path, file) {
      const fields: Fields = file.fields ?? new Map();
      const blog = blogOf(path) ?? { folder: '', route: 'blog', options: {}, whyDraft: 'it is outside the blog' };
      const inBlog = path.slice(blog.folder.length);
      const route = `${blog.route}/${firstText(fields, 'slug') || defaultSlug(inBlog)}${config.trailingSlash === true ? '/' : ''}`;
      // Each locale has every post, translated or not.
      const translations = otherLocales.map((locale) => `${locale}/${route}`);
      return {
        fields,
        name: withoutDate(nameOf(path)),
        markup: {
          language: isMdx(config, path, fields) ? 'mdx' : 'markdown',
          breaksLines: !!script?.text.includes('remark-breaks'),
        },
        ...datesOf(fields, path, timeZone),
        whyDraft:
          whyHeldBack(inBlog, fields, { timeZone, isPublicByDefault: true }) ??
          blog.whyDraft ??
          whyExcluded(blog, inBlog),
        address: addressIn(root, route),
        aliases: [...translations, ...listedAliases(fields), ...formerAddresses(fields)].map((alias) =>
          addressIn(root, alias),
        ),
      };
    },
  };
}
