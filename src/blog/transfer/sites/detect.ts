// Which generator a folder was written for.
import { posix } from 'node:path';
import { orRefusal, Refusal } from '../../../base/refusal.ts';
import type { Folder } from '../folder.ts';
import { type Fields, splitFrontMatter } from '../front-matter.ts';
import type { ReadOptions } from '../old-blog.ts';
import { isContent, isTooling, MARKDOWN, whyNeverPost } from './files.ts';
import { openHugo } from './hugo/site.ts';
import { isInPostsFolder, openJekyll } from './jekyll/site.ts';
import { openPlainFolder } from './plain.ts';
import { openAstro } from './scripted/astro.ts';
import { openDocusaurus } from './scripted/docusaurus.ts';
import { isQiitaArticle, openQiita } from './services/qiita.ts';
import { isZennArticle, isZennPath, openZenn } from './services/zenn.ts';
import { asSettings, readData, setting } from './settings.ts';
import type { Site } from './site.ts';

type Open = (folder: Folder, base: string, options: ReadOptions) => Promise<Site>;

interface Marker {
  /** Its first group is the site's own folder. */
  path: RegExp;
  open: Open;
  /** For a name that other programs use too. */
  confirms?(folder: Folder, base: string, path: string): boolean | Promise<boolean>;
}

async function isHugoConfig(folder: Folder, base: string, path: string): Promise<boolean> {
  if (folder.paths.some((other) => other.startsWith(`${base}content/`) && isContent(other))) return true;
  const data = await readData(folder, path);
  if (data instanceof Refusal) return posix.basename(path).startsWith('hugo.');
  const levels = [data, ...Object.values(asSettings(setting(data, 'languages')))];
  return !!setting(data, 'module', 'mounts') || levels.some((level) => setting(level, 'contentdir'));
}

const hasJekyllPosts = (folder: Folder, base: string): boolean =>
  folder.paths.some((path) => path.startsWith(base) && !whyNeverPost(path, base) && isInPostsFolder(path));

/** Where one folder has several, the first counts. */
const MARKERS: Marker[] = [
  { path: /^(.*\/|)docusaurus\.config\.\w+$/, open: openDocusaurus },
  { path: /^(.*\/|)astro\.config\.\w+$/, open: openAstro },
  { path: /^(.*\/|)config\/_default\/[^/]+\.(toml|ya?ml|json)$/, open: openHugo },
  { path: /^(.*\/|)(hugo|config)\.(toml|ya?ml|json)$/, open: openHugo, confirms: isHugoConfig },
  { path: /^(.*\/|)_config\.(ya?ml|toml)$/, open: openJekyll, confirms: hasJekyllPosts },
];

const depthOf = (base: string): number => base.split('/').length - 1;

async function findByMarker(folder: Folder, files: string[], options: ReadOptions): Promise<Site | undefined> {
  const own = folder.paths.filter((path) => !isTooling(path));
  const candidates = MARKERS.flatMap((marker) =>
    own.flatMap((path) => {
      const base = marker.path.exec(path)?.[1];
      return base === undefined ? [] : { marker, base, path };
    }),
  );
  for (const { marker, base, path } of candidates.sort((one, other) => depthOf(one.base) - depthOf(other.base))) {
    // Deep down, it may be a sample that an article is about.
    const isSample = depthOf(base) > 1 && files.filter((file) => file.startsWith(base)).length * 2 < files.length;
    if (!isSample && ((await marker.confirms?.(folder, base, path)) ?? true)) return marker.open(folder, base, options);
  }
  return undefined;
}

async function areMost(folder: Folder, paths: string[], matches: (fields: Fields) => boolean): Promise<boolean> {
  let lead = 0;
  for (const path of paths) {
    const file = await orRefusal(async () => splitFrontMatter(await folder.readText(path)));
    if (!(file instanceof Refusal)) lead += matches(file.fields ?? new Map()) ? 1 : -1;
  }
  return lead > 0;
}

export async function detectSite(folder: Folder, options: ReadOptions): Promise<Site> {
  const files = folder.paths.filter((path) => MARKDOWN.test(path) && !whyNeverPost(path));
  if (await areMost(folder, files.filter(isZennPath), isZennArticle)) return openZenn(folder, options);
  const site = await findByMarker(folder, files, options);
  if (site) return site;
  const rootName = posix.basename(folder.root);
  if (folder.paths.some((path) => !whyNeverPost(path) && `/${rootName}/${path}`.includes('/_posts/')))
    return openJekyll(folder, '', options);
  if (folder.find('qiita.config.json')) return openQiita(folder, 'public/', options);
  if (await areMost(folder, files, isQiitaArticle)) return openQiita(folder, '', options);
  return openPlainFolder(folder, options);
}
