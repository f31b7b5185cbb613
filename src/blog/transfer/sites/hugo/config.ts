import { posix } from 'node:path';
import type { Folder } from '../../folder.ts';
import { textsOf } from '../../front-matter.ts';
import { pathsIn } from '../files.ts';
import {
  asSettings,
  type Config,
  DATA_FILE,
  merged,
  readConfig,
  type Settings,
  setting,
  textSetting,
} from '../settings.ts';
import { booleanOf } from '../visibility.ts';

/** Hugo reads only the first that there is. */
export const HUGO_CONFIG_FILES = ['hugo', 'config'].flatMap((name) =>
  ['toml', 'yaml', 'yml', 'json'].map((type) => `${name}.${type}`),
);
const CONFIG_FOLDERS = ['config/_default/', 'config/production/'];

export interface Language {
  /** In lower case. */
  code: string;
  isEnabled: boolean;
  /** What the site's settings say for this language alone. */
  own: Settings;
  /** The site's settings, with the language's own in their place. */
  settings: Settings;
}

export interface HugoConfig extends Config {
  /** The default one first, then by weight. */
  languages: [Language, ...Language[]];
}

/** In the config folder, `params.toml` holds `params`, and `params.ja.toml` holds `languages.ja.params`. */
function underKeysOfName(path: string, data: unknown): unknown {
  const [name = '', language] = posix.parse(path).name.split('.');
  const isRoot = name === 'hugo' || name === 'config';
  const inLanguage = language ? ['languages', language] : [];
  const keys = isRoot || (language && name === 'languages') ? inLanguage : [...inLanguage, name];
  // A file may also repeat its own name as its only key.
  const repeated = !isRoot && Object.keys(asSettings(data)).length === 1 && setting(data, name.toLowerCase());
  return keys.reduceRight((inner, key) => ({ [key]: inner }), repeated || data);
}

function withLanguage(settings: Settings, own: Settings): Settings {
  // A language's permalinks replace all of the site's.
  return merged(setting(own, 'permalinks') ? merged(settings, { permalinks: undefined }) : settings, own);
}

function languagesOf(settings: Settings): HugoConfig['languages'] {
  const disabled = textsOf(setting(settings, 'disablelanguages')).map((code) => code.toLowerCase());
  const languageOf = (code: string, own: Settings): Language => ({
    code,
    isEnabled: !disabled.includes(code) && !booleanOf(textSetting(own, 'disabled')),
    own,
    settings: withLanguage(settings, own),
  });
  const weightOf = ({ own }: Language): number => Number(textSetting(own, 'weight')) || Number.MAX_SAFE_INTEGER;
  const declared = Object.entries(asSettings(setting(settings, 'languages')))
    .filter(([code]) => code !== '_merge')
    .map(([code, own]) => languageOf(code.toLowerCase(), asSettings(own)))
    .sort((one, other) => weightOf(one) - weightOf(other) || one.code.localeCompare(other.code));
  const wanted = textSetting(settings, 'defaultcontentlanguage').toLowerCase() || 'en';
  const first = declared.find(({ code }) => code === wanted) ?? declared[0] ?? languageOf(wanted, {});
  const known = [first, ...declared.filter((language) => language !== first)] as const;
  // A disabled language counts in a file's name even if it is declared nowhere else.
  const undeclared = disabled.filter((code) => !known.some((language) => language.code === code));
  return [...known, ...undeclared.map((code) => languageOf(code, {}))];
}

/** The settings of a production build. */
export async function readHugoConfig(folder: Folder, base: string): Promise<HugoConfig> {
  const paths = [
    ...HUGO_CONFIG_FILES.flatMap((name) => folder.find(base + name) ?? []).slice(0, 1),
    ...CONFIG_FOLDERS.flatMap((name) => pathsIn(folder, base + name).map((path) => base + name + path)),
  ];
  const config = await readConfig(
    folder,
    paths.filter((path) => DATA_FILE.test(path)),
    underKeysOfName,
  );
  const unread = [...folder.unread.keys()].find((path) =>
    CONFIG_FOLDERS.some((name) => (base + name).startsWith(path) || path.startsWith(base + name)),
  );
  const doubt = config.doubt ?? (unread && `${unread} was not read, and may hide it`);
  return { ...config, doubt, languages: languagesOf(config.settings) };
}
