// A site's data files. Their keys stay as written, since some are names of sections or languages.
import { orRefusal, Refusal } from '../../../base/refusal.ts';
import type { Folder } from '../folder.ts';
import { parseData, textOf } from '../front-matter.ts';

export type Settings = Record<string, unknown>;

export const DATA_FILE = /\.(toml|ya?ml|json)$/;

function isSettings(value: unknown): value is Settings {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function asSettings(value: unknown): Settings {
  return isSettings(value) ? value : {};
}

/** One object or a list of them. */
export function listOf(value: unknown): Settings[] {
  return [value].flat().filter(isSettings);
}

/** The value under a path of keys, which are given in lower case and match in any case. */
export function setting(settings: unknown, ...keys: string[]): unknown {
  return keys.reduce(
    (value, key) => Object.entries(asSettings(value)).findLast(([name]) => name.toLowerCase() === key)?.[1],
    settings,
  );
}

export function textSetting(settings: unknown, ...keys: string[]): string {
  return textOf(setting(settings, ...keys));
}

/** YAML's anchors can make an object hold itself. */
const MAX_MERGE_DEPTH = 8;

/** Objects are merged, and any other value of `over` replaces that of `under`. */
export function merged(under: Settings, over: Settings, depth = 0): Settings {
  const entries = new Map(Object.entries(under).map((entry) => [entry[0].toLowerCase(), entry]));
  for (const [name, value] of Object.entries(over)) {
    const earlier = entries.get(name.toLowerCase())?.[1];
    const isDeep = depth < MAX_MERGE_DEPTH && isSettings(earlier) && isSettings(value);
    entries.set(name.toLowerCase(), [name, isDeep ? merged(earlier, value, depth + 1) : value]);
  }
  return Object.fromEntries(entries.values());
}

export function readData(folder: Folder, path: string): Promise<unknown> {
  const format = path.endsWith('.toml') ? 'toml' : path.endsWith('.json') ? 'json' : 'yaml';
  return orRefusal(async () => parseData(await folder.readText(path), format, { lastKeyWins: true, subject: 'It' }));
}

export interface Config {
  settings: Settings;
  notes: string[];
  /** Why no post can be public: a file that cannot be read may hide any of them. */
  doubt?: string;
}

/** Later files win. `place` puts a file's data under the keys that its name stands for. */
export async function readConfig(
  folder: Folder,
  paths: string[],
  place: (path: string, data: unknown) => unknown = (_, data) => data,
): Promise<Config> {
  const config: Config = { settings: {}, notes: [] };
  for (const path of paths) {
    const data = await readData(folder, path);
    if (data instanceof Refusal) {
      config.doubt = `${path} cannot be read, and may hide it`;
      config.notes.push(`No post is public, because ${path} cannot be read. ${data.message}`);
    } else config.settings = merged(config.settings, asSettings(place(path, data)));
  }
  return config;
}

/** The zone that a setting names, if there is such a zone. */
export function knownZone(timeZone: string): string | undefined {
  if (!timeZone) return undefined;
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

/** Names by key. Without the list, an author goes by their key. */
export async function readAuthors(folder: Folder, path: string): Promise<Map<string, string>> {
  const list = await readData(folder, path);
  const authors = list instanceof Refusal ? [] : Object.entries(asSettings(list));
  return new Map(authors.map(([key, author]) => [key, textSetting(author, 'name') || key]));
}
