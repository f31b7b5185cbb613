import { EnglishRefusal } from '../../../../base/refusal.ts';
import type { Folder } from '../../folder.ts';
import { type SourceFile, textsOf } from '../../front-matter.ts';
import type { ReadOptions } from '../../old-blog.ts';
import { addressIn, pathOf, type Root, rootOf, urlOf, withCname } from '../addresses.ts';
import { isContent, languageOf, pathsIn, subfolder, whyNeverPost } from '../files.ts';
import { asSettings, listOf, type Settings, setting, textSetting } from '../settings.ts';
import type { Site } from '../site.ts';
import { snippetsFor } from '../snippets.ts';
import { booleanOf } from '../visibility.ts';
import { readSections } from './cascade.ts';
import { type HugoConfig, type Language, readHugoConfig } from './config.ts';
import { type Place, readContent, topSectionOf } from './content.ts';
import { contentMounts, declaredMounts } from './mounts.ts';
import { describePage, type Hugo } from './pages.ts';
import type { Home } from './permalinks.ts';
import { choosePosts } from './posts.ts';

const OUTSIDE = 'It is outside every folder that Hugo takes content from.';

/** The folders of the site's themes and modules, as far as they are in the imported one. */
function themeFolders(base: string, { settings }: HugoConfig): string[] {
  const imports = listOf(setting(settings, 'module', 'imports')).map((module) => textSetting(module, 'path'));
  const parents = [textSetting(settings, 'themesdir') || 'themes', '_vendor'];
  return [...textsOf(setting(settings, 'theme')), ...imports].flatMap((name) =>
    parents.map((parent) => subfolder(base, parent, name)),
  );
}

/** The folders that make up `static`, `assets` or `layouts`. Earlier ones win. */
function foldersOfComponent(base: string, config: HugoConfig, component: string, key: string): string[] {
  const mounted = declaredMounts(base, config, component).flatMap(({ source, target }) => (target ? [] : source));
  const named = config.languages.flatMap(({ settings }) => textsOf(setting(settings, key) ?? component));
  const inThemes = themeFolders(base, config).map((theme) => subfolder(theme, component));
  return [...new Set([...mounted, ...named.map((name) => subfolder(base, name)), ...inThemes])];
}

/** The file of each shortcode, by its name. */
function findShortcodes(folder: Folder, layouts: string[]): Map<string, string> {
  const folders = layouts.flatMap((name) => [`${name}_shortcodes/`, `${name}shortcodes/`]);
  const found = folders.flatMap((name) =>
    pathsIn(folder, name)
      .sort((one, other) => one.length - other.length)
      .map((path): [string, string] => [path.split('.')[0] ?? '', name + path]),
  );
  return new Map(found.reverse());
}

function breaksLines(settings: Settings): boolean {
  const hardWraps = booleanOf(textSetting(settings, 'markup', 'goldmark', 'renderer', 'hardwraps'));
  const blackfriday = setting(settings, 'blackfriday') ?? setting(settings, 'markup', 'blackfriday');
  return hardWraps ?? textsOf(setting(blackfriday, 'extensions')).includes('hardLineBreak');
}

function homeOf({ languages, settings }: HugoConfig, root: Root, language: Language): Home {
  const isDefault = language === languages[0];
  const ownHost = textSetting(language.own, 'baseurl');
  if (ownHost) return { root: isDefault ? root : rootOf(ownHost), prefix: '' };
  const isAtRoot = isDefault && !booleanOf(textSetting(settings, 'defaultcontentlanguageinsubdir'));
  return { root, prefix: isAtRoot ? '' : `${language.code}/` };
}

/** Those of the front page and of each section with posts. */
function feedsOf({ settings }: HugoConfig, hugo: Hugo, posts: Place[]): string[] {
  const formats = Object.entries(asSettings(setting(settings, 'outputformats')));
  const named = formats.filter(([name]) => /rss|atom|feed/i.test(name)).map(([, one]) => textSetting(one, 'basename'));
  const files = [textSetting(settings, 'outputformats', 'rss', 'basename') || 'index', ...named.filter(Boolean)].map(
    (name) => `${name}.xml`,
  );
  const folders = posts.flatMap((place) => {
    const { root, prefix } = hugo.homeOf(place.language);
    return ['', topSectionOf(place)].map((section) => `${pathOf(root)}${prefix}${section}/`);
  });
  return [...new Set(folders)].flatMap((path) =>
    [...files, ...textsOf(setting(settings, 'rssuri'))].map((name) => addressIn('/', path + name)),
  );
}

function whyNotAPage(path: string, { fields, body }: SourceFile): string | undefined {
  if (fields) return undefined;
  if (body.startsWith('#+')) return 'its front matter is in Org format, which is not read';
  // Such as a demo that a post links to. Older versions of Hugo only copied it.
  return languageOf(path) === 'html' ? 'it has no front matter' : undefined;
}

export async function openHugo(folder: Folder, base: string, { timeZone, from }: ReadOptions): Promise<Site> {
  const config = await readHugoConfig(folder, base);
  const mounts = contentMounts(folder, base, config);
  const content = readContent(folder, base, config, mounts);
  const statics = foldersOfComponent(base, config, 'static', 'staticdir');
  const baseUrl = rootOf(textSetting(config.languages[0].settings, 'baseurl'));
  const root = from ?? (await withCname(folder, baseUrl, [...statics, base]));
  const hugo: Hugo = {
    timeZone,
    sections: await readSections(folder, content.places),
    homeOf: (language) => homeOf(config, root, language),
  };
  const { posts, skipped } = await choosePosts(folder, hugo, content, config.languages);
  const shortcodes = findShortcodes(folder, foldersOfComponent(base, config, 'layouts', 'layoutdir'));
  const contentFolders = mounts.flatMap(({ source, target }) => (target ? [] : source));
  const inDefaultFolder = folder.paths.filter((path) => path.startsWith(`${base}content/`) && isContent(path));
  return {
    generator: 'Hugo',
    url: urlOf(root),
    feeds: feedsOf(
      config,
      hugo,
      Array.from(posts.values(), ({ place }) => place),
    ),
    notes: config.notes,
    doubt: config.doubt ?? (setting(config.settings, 'rendersegments') ? 'renderSegments may leave it out' : undefined),
    staticFolders: [...statics, ...foldersOfComponent(base, config, 'assets', 'assetdir'), ...contentFolders, base],
    otherFiles: [...posts.keys(), ...skipped.keys(), ...inDefaultFolder],
    whySkipped: (path) => whyNeverPost(path, base) ?? (posts.has(path) ? undefined : (skipped.get(path) ?? OUTSIDE)),
    async describe(path, file) {
      const choice = posts.get(path);
      if (!choice) throw new EnglishRefusal(skipped.get(path) ?? OUTSIDE);
      const { data, ...page } = describePage(hugo, choice.place, asSettings(file.data));
      const { settings } = choice.place.language;
      return {
        ...page,
        whyDraft: page.whyDraft ?? choice.doubt ?? whyNotAPage(path, file),
        aliases: [...page.aliases, ...choice.aliases],
        markup: {
          language: textSetting(data, 'markup') === 'html' ? 'html' : languageOf(path),
          breaksLines: breaksLines(settings),
          variables: { site: settings, page: { ...data, url: pathOf(page.address) } },
          templates: await snippetsFor(folder, shortcodes, file.body),
        },
      };
    },
  };
}
