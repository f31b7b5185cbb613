// Hugo's content tree: the place and the language that each file has in the site.
import { posix } from 'node:path';
import type { Folder } from '../../folder.ts';
import { textsOf } from '../../front-matter.ts';
import { foldersOf, isContent } from '../files.ts';
import { matchingExpressions } from '../patterns.ts';
import { setting } from '../settings.ts';
import type { HugoConfig, Language } from './config.ts';
import { admitsFile, FOR_SOME_READERS, type Mount } from './mounts.ts';

const TEMPORARY_NAME = /(^|\/)#|~\//;
const FOR_ROLE_OR_VERSION = /\._(role|version)_/;

/** One file can have several, through several mounts. */
export interface Place {
  source: string;
  language: Language;
  /** Its folder in the content tree, without a final `/`. A bundle is in the folder above its own. */
  folder: string;
  /** Without the language and the extension. For an index file it is the name of its folder. */
  name: string;
  /** Hugo's logical path, which translations share, such as `/posts/hello`. */
  path: string;
  kind: 'page' | 'bundle' | 'section';
  /** Completes "It is a draft, because …". */
  whyHidden?: string;
}

export interface Content {
  places: Place[];
  /** Why a file has no place as a page or a section, if it is in a content folder. */
  skipped: Map<string, string>;
}

export const keyOf = ({ code }: Language, path: string): string => `${code} ${path}`;

/** From the nearest outwards, ending with the root, which is empty. */
export const ancestorsOf = ({ path }: Place): string[] => foldersOf(path);

export const topSectionOf = ({ folder }: Place): string => folder.split('/')[0]?.toLowerCase() ?? '';

/** As in `hello.ja.md` or `hello._language_ja_.md`. */
function splitLanguage(stem: string, languages: Language[]): { ownName: string; named?: Language } {
  const [first, ...parts] = stem.split('.');
  const isNamedBy = ({ code }: Language, part: string): boolean =>
    [code, `_language_${code}_`].includes(part.toLowerCase());
  const named = languages.find((language) => parts.some((part) => isNamedBy(language, part)));
  return { named, ownName: [first, ...parts.filter((part) => !named || !isNamedBy(named, part))].join('.') };
}

function placesOf(source: string, mount: Mount, { languages }: HugoConfig): Place[] {
  if (!mount.languages.some(({ isEnabled }) => isEnabled)) return [];
  const inMount = source.slice(mount.source.length);
  const { dir, name: stem } = posix.parse(posix.join(mount.target, inMount).normalize());
  const { ownName, named } = splitLanguage(stem, languages);
  const isIndex = /^_?index$/i.test(ownName);
  const [folder, name] = isIndex ? [foldersOf(dir)[0] ?? '', posix.basename(dir)] : [dir, ownName];
  const kind = !isIndex ? 'page' : ownName.startsWith('_') || !dir ? 'section' : 'bundle';
  const path = name && posix.join('/', folder, name).toLowerCase().replaceAll(' ', '-');
  const isRestricted = mount.isRestricted || FOR_ROLE_OR_VERSION.test(source);
  const restriction = isRestricted ? FOR_SOME_READERS : undefined;
  const whyHidden = !inMount || admitsFile(mount, inMount) ? restriction : "the site's mounts leave it out";
  return (named ? [named] : mount.languages).map((language) => ({
    source,
    language,
    folder,
    name,
    path,
    kind,
    whyHidden,
  }));
}

/** Hugo tries `ignoreFiles` on the absolute path of each file and folder, whose start is not known here. */
function findIgnored(base: string, config: HugoConfig, sources: string[]): (source: string) => string | undefined {
  const expressions = textsOf(setting(config.settings, 'ignorefiles')).map((expression) =>
    expression.replace(/^\^\/.*?(?=\/content\/)/, ''),
  );
  const pathsOf = (source: string): string[] => {
    const path = `/${source.startsWith(base) ? source.slice(base.length) : source}`;
    return [path, ...foldersOf(path).filter(Boolean)];
  };
  const ignored = matchingExpressions(expressions, [...new Set(sources.flatMap(pathsOf))]);
  return (source) => {
    if (!ignored) return "the site's ignoreFiles cannot be evaluated, and may hide it";
    return pathsOf(source).some((path) => ignored.has(path)) ? "the site's ignoreFiles matches it" : undefined;
  };
}

function withoutResourcesAndTwins(places: Place[], skipped: Content['skipped']): Place[] {
  const bundles = new Set(
    places.filter((place) => place.kind === 'bundle' && !place.whyHidden).map(({ path }) => path),
  );
  const taken = new Map<string, Place>();
  const rankOf = ({ kind, whyHidden }: Place): number => (whyHidden ? 2 : 0) + (kind === 'page' ? 1 : 0);
  for (const place of places.toSorted((one, other) => rankOf(one) - rankOf(other))) {
    const key = keyOf(place.language, place.path);
    const twin = taken.get(key);
    if (ancestorsOf(place).some((path) => bundles.has(path)))
      skipped.set(place.source, 'It is a resource of a page bundle, and had no page of its own.');
    else if (twin) skipped.set(place.source, `${twin.source} has its place in the site.`);
    else taken.set(key, place);
  }
  return [...taken.values()];
}

export function readContent(folder: Folder, base: string, config: HugoConfig, mounts: Mount[]): Content {
  const files = folder.paths.filter(isContent);
  const whyIgnored = findIgnored(base, config, files);
  const skipped: Content['skipped'] = new Map();
  const places = mounts.flatMap((mount) =>
    files
      .filter((source) => `${source}/`.startsWith(mount.source))
      .filter((source) => !mount.except?.some((other) => source.startsWith(other)))
      .flatMap((source) => {
        const enabled = placesOf(source, mount, config).filter(({ language }) => language.isEnabled);
        if (!enabled.length) skipped.set(source, 'It is in a language that the site does not build.');
        const whyTemporary = TEMPORARY_NAME.test(source) ? 'Hugo takes it for a temporary file' : undefined;
        return enabled.map((place) => ({ ...place, whyHidden: whyIgnored(source) ?? whyTemporary ?? place.whyHidden }));
      }),
  );
  return { places: withoutResourcesAndTwins(places, skipped), skipped };
}
