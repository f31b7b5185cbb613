import { posix } from 'node:path';
import { Refusal } from '../../../../base/refusal.ts';
import type { Folder } from '../../folder.ts';
import { textOf, textsOf } from '../../front-matter.ts';
import type { ReadOptions } from '../../old-blog.ts';
import { addressIn, pathOf, type Root, rootOf, urlOf, withCname } from '../addresses.ts';
import { isContent, languageOf, pathsIn, subfolder, whyNeverPost } from '../files.ts';
import {
  DATA_FILE,
  merged,
  readAuthors,
  readConfig,
  readData,
  type Settings,
  setting,
  textSetting,
} from '../settings.ts';
import type { Site } from '../site.ts';
import { hasTags, snippetsFor } from '../snippets.ts';
import { booleanOf } from '../visibility.ts';
import { describePost } from './post.ts';
import { parsePostPath } from './rules.ts';

export const JEKYLL_CONFIG_FILES = ['_config.yml', '_config.yaml', '_config.toml'];
const FEED_FILE =
  /^(?!_)(.*\/)?((feed|atom|rss)[^/]*\.(xml|atom|rss|rdf)|(feed|atom|rss)\/index\.xml|index\.(xml|rdf))$/;
const MAX_DATA_FILES = 200;

export const isInPostsFolder = (path: string): boolean => isContent(path) && !!parsePostPath(path);

function breaksLines(config: Settings): boolean {
  const converter = textOf(config.markdown).toLowerCase();
  if (converter === 'redcarpet') return textsOf(setting(config, 'redcarpet', 'extensions')).includes('hard_wrap');
  if (converter.startsWith('commonmark'))
    return textsOf(setting(config, 'commonmark', 'options')).some((option) => /^hardbreaks$/i.test(option));
  return !!booleanOf(textSetting(config, 'kramdown', 'hard_wrap'));
}

function configuredRoot(config: Settings): Root {
  const [url, baseurl] = [rootOf(textOf(config.url)), rootOf(textOf(config.baseurl))];
  // Many sites repeat their baseurl at the end of their url.
  return pathOf(url) === baseurl ? url : addressIn(url, baseurl);
}

/** `site.data`: each file under its folders' names and its own. */
async function readSiteData(folder: Folder, base: string): Promise<Settings> {
  let all: Settings = {};
  for (const path of pathsIn(folder, base)
    .filter((name) => DATA_FILE.test(name))
    .slice(0, MAX_DATA_FILES)) {
    const data = await readData(folder, base + path);
    if (data instanceof Refusal) continue;
    const keys = path.replace(DATA_FILE, '').split('/');
    all = merged(all, keys.reduceRight((inner, key) => ({ [key]: inner }), data) as Settings);
  }
  return all;
}

export async function openJekyll(folder: Folder, base: string, { timeZone, from }: ReadOptions): Promise<Site> {
  const config = await readConfig(
    folder,
    JEKYLL_CONFIG_FILES.flatMap((name) => folder.find(base + name) ?? []).slice(0, 1),
  );
  const { settings } = config;
  const source = subfolder(base, textOf(settings.source));
  const root = from ?? (await withCname(folder, configuredRoot(settings), [source, base]));
  const dataFolder = subfolder(source, textOf(settings.data_dir) || '_data');
  const includesFolder = subfolder(source, textOf(settings.includes_dir) || '_includes');
  const includes = new Map(pathsIn(folder, includesFolder).map((name) => [name, includesFolder + name]));
  const variables = { ...settings, url: URL.parse(root)?.origin ?? '', baseurl: pathOf(root).slice(0, -1) };
  let data: Promise<Settings> | undefined;

  // The imported folder may be `_posts` itself.
  const above = /^_(posts|drafts)$/.test(posix.basename(folder.root)) ? `${posix.basename(folder.root)}/` : '';
  const inSource = (path: string): string => above + path.slice(source.length);
  const isPost = (path: string): boolean => path.startsWith(source) && isInPostsFolder(inSource(path));
  const feedFiles = pathsIn(folder, source).filter((path) => FEED_FILE.test(path));
  return {
    generator: 'Jekyll',
    url: urlOf(root),
    feeds: [textSetting(settings, 'feed', 'path') || 'feed.xml', ...feedFiles]
      .flatMap((path) => [path, path.replace(/(?<=(feed|atom|rss)\/)index\.xml$/, '')])
      .map((path) => addressIn(pathOf(root), path)),
    notes: config.notes,
    doubt: config.doubt ?? (Number(settings.limit_posts) > 0 ? 'limit_posts may leave it out' : undefined),
    staticFolders: [source, `${source}assets/`],
    otherFiles: folder.paths.filter(isPost),
    authors: await readAuthors(folder, `${dataFolder}authors.yml`),
    whySkipped: (path) =>
      whyNeverPost(path, base) ?? (isPost(path) ? undefined : 'It is not where Jekyll keeps posts.'),
    async describe(path, file) {
      const { page, ...post } = describePost({ config, root, timeZone }, inSource(path), file);
      const templates = await snippetsFor(folder, includes, file.body);
      const texts = [file.body, ...Object.values(templates ?? {})];
      const readsData = texts.some((text) => hasTags(text) && text.includes('site.data'));
      if (readsData) data ??= readSiteData(folder, dataFolder);
      return {
        ...post,
        markup: {
          language: languageOf(path),
          breaksLines: breaksLines(settings),
          variables: { site: { ...variables, data: readsData ? await data : {} }, page },
          templates,
        },
      };
    },
  };
}
