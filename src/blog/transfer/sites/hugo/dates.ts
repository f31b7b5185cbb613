import { textsOf } from '../../front-matter.ts';
import { type Settings, setting, textSetting } from '../settings.ts';
import { isDateLike } from '../visibility.ts';
import type { Place } from './content.ts';

const DEFAULT_KEYS = {
  date: ['date', 'publishdate', 'lastmod'],
  publishdate: ['publishdate', 'date'],
  lastmod: ['lastmod'],
  expirydate: ['expirydate'],
};
const OTHER_SPELLINGS = new Map([
  ['publishdate', ['pubdate', 'published']],
  ['lastmod', ['modified']],
  ['expirydate', ['unpublishdate']],
]);
const DATED_NAME = /^(?<day>\d{4}-\d\d-\d\d)(?:.(?<hour>\d\d)-(?<minute>\d\d)-(?<second>\d\d))?[ _-]*(?<slug>.*)/;

export interface FoundDate {
  written: string;
  /** The rest of the file's name, if the date came from there. */
  slug?: string;
}

const withoutUnixTime = (text: string): string =>
  /^\d{9,10}$/.test(text) ? new Date(Number(text) * 1000).toISOString() : text;

function dateInName(name: string): FoundDate | undefined {
  const { day, hour, minute, second, slug } = DATED_NAME.exec(name)?.groups ?? {};
  return day ? { written: hour ? `${day}T${hour}:${minute}:${second}` : day, slug } : undefined;
}

/** By the site's `frontmatter` settings. Their `:git` and `:fileModTime` are the last change, and are passed over. */
export function findDate(kind: keyof typeof DEFAULT_KEYS, place: Place, page: Settings): FoundDate | undefined {
  const configured = textsOf(setting(place.language.settings, 'frontmatter', kind)).map((key) => key.toLowerCase());
  return (configured.length ? configured : [':default'])
    .flatMap((key) => (key === ':default' ? DEFAULT_KEYS[kind] : key))
    .flatMap((key) => [key, ...(OTHER_SPELLINGS.get(key) ?? [])])
    .map((key) => (key === ':filename' ? dateInName(place.name) : { written: withoutUnixTime(textSetting(page, key)) }))
    .find((found) => found && isDateLike(found.written) && !found.written.startsWith('0001'));
}
