// Which folders Hugo takes its content, its static files and its layouts from.
import { posix } from 'node:path';
import type { Folder } from '../../folder.ts';
import { textsOf } from '../../front-matter.ts';
import { foldersOf, subfolder } from '../files.ts';
import { matchesPath } from '../patterns.ts';
import { listOf, type Settings, setting, textSetting } from '../settings.ts';
import type { HugoConfig, Language } from './config.ts';

const NEGATION = '! ';

export interface Mount {
  /** A folder or a single file in the imported folder, in either case with a final `/`. */
  source: string;
  /** Its place within the component, in the same form. */
  target: string;
  /** Globs, of which the first that matches decides. */
  files: string[];
  /** For a file whose name gives none. */
  languages: Language[];
  /** It is for some roles or versions of the site. */
  isRestricted: boolean;
  /** The folders in it that belong to other languages. */
  except?: string[];
}

/** For Hugo, `**` between two slashes stands for no folder only if the glob has no other wildcard. */
export function matchesAsHugo(glob: string, path: string): boolean {
  const hasOtherWildcard = /[*?[{]/.test(glob.replace('**', ''));
  return matchesPath(hasOtherWildcard ? glob.replaceAll('**', '***') : glob, path);
}

/** Hugo's lists of globs: the first match decides, and a list that only excludes admits the rest. */
function admits(globs: string[], matches: (glob: string, isNegated: boolean) => boolean): boolean {
  for (const glob of globs) {
    const isNegated = glob.startsWith(NEGATION);
    if (matches(glob.slice(isNegated ? NEGATION.length : 0).toLowerCase(), isNegated)) return !isNegated;
  }
  return globs.every((glob) => glob.startsWith(NEGATION));
}

/** The globs with which a mount or a target picks languages. */
export function languageGlobs(settings: unknown): string[] {
  return textsOf(setting(settings, 'sites', 'matrix', 'languages') ?? setting(settings, 'lang'));
}

export function admitsLanguage(globs: string[], { code }: Language): boolean {
  return admits(globs, (glob) => matchesPath(glob, code));
}

export const FOR_SOME_READERS = 'it is only for some roles or versions of the site';

export function isRestricted(settings: unknown): boolean {
  return ['roles', 'versions'].some((key) => setting(settings, 'sites', 'matrix', key));
}

/** Hugo never looks into a folder that the globs do not admit. */
export function admitsFile({ files }: Mount, path: string): boolean {
  const matches = (glob: string, text: string): boolean => matchesAsHugo(glob.replace(/^\//, ''), text.toLowerCase());
  const admitsFolder = (name: string): boolean =>
    admits(files, (glob, isNegated) => [glob, ...(isNegated ? [] : foldersOf(glob))].some((one) => matches(one, name)));
  return admits(files, (glob) => matches(glob, path)) && foldersOf(path).every(admitsFolder);
}

function mountOf(base: string, { languages }: HugoConfig, written: Settings): Mount {
  const globs = languageGlobs(written);
  const olderFiles = [
    ...textsOf(setting(written, 'includefiles')),
    ...textsOf(setting(written, 'excludefiles')).map((glob) => NEGATION + glob),
  ];
  return {
    source: subfolder(base, textSetting(written, 'source')),
    target: subfolder('', textSetting(written, 'target')).replace(/^[^/]*\//, ''),
    files: [...textsOf(setting(written, 'files')), ...olderFiles],
    languages: globs.length ? languages.filter((language) => admitsLanguage(globs, language)) : [languages[0]],
    isRestricted: isRestricted(written),
  };
}

export function declaredMounts(base: string, config: HugoConfig, component: string): Mount[] {
  return listOf(setting(config.settings, 'module', 'mounts'))
    .filter((mount) => posix.join('.', textSetting(mount, 'target')).split('/')[0] === component)
    .map((mount) => mountOf(base, config, mount));
}

/** Any mount of content takes the place of every `contentDir`. */
export function contentMounts(folder: Folder, base: string, config: HugoConfig): Mount[] {
  const declared = declaredMounts(base, config, 'content');
  if (declared.length) return declared;
  const { languages, settings } = config;
  const shared = subfolder(base, textSetting(settings, 'contentdir') || 'content');
  // Some sites write their mounts only when they are built. Then the folders' names tell their languages.
  const hasFolder = ({ code }: Language): boolean => folder.paths.some((path) => path.startsWith(`${shared}${code}/`));
  const isByName =
    languages.length > 1 && hasFolder(languages[0]) && !languages.some(({ own }) => setting(own, 'contentdir'));
  const folderOf = (language: Language): string => {
    const own = textSetting(language.own, 'contentdir');
    if (own) return subfolder(base, own);
    return isByName ? `${shared}${language.code}/` : shared;
  };
  const mountAt = (source: string, language: Language): Mount => ({
    source,
    target: '',
    files: [],
    languages: [language],
    isRestricted: false,
  });
  const separate = languages.flatMap((one) => (folderOf(one) === shared ? [] : mountAt(folderOf(one), one)));
  if (!languages.some((language) => language.isEnabled && folderOf(language) === shared)) return separate;
  const except = separate.map(({ source }) => source).filter((source) => source.startsWith(shared));
  return [...separate, { ...mountAt(shared, languages[0]), except }];
}
