import { posix } from 'node:path';
import { wallClockAsWritten } from '../../dates.ts';
import { textOf } from '../../front-matter.ts';
import { addressIn, isWebUrl, partsOf, type Root } from '../addresses.ts';
import { listOf, type Settings, setting, textSetting } from '../settings.ts';
import { booleanOf } from '../visibility.ts';
import { isTarget, type Sections } from './cascade.ts';
import { ancestorsOf, keyOf, type Place } from './content.ts';
import { findDate } from './dates.ts';

/** Letters, digits, spaces, a few signs and percent-escapes stay in a path. */
const NOT_IN_PATH = /[^\p{L}\p{Nd}\p{M}\s./\\_#+~@%-]|%(?![0-9a-f]{2})/giu;
const TOKEN = /:(\w+)(?:\[([^\][]*)\])?/g;
/** The parts of Go's reference time, as in `:2006` or `:Jan`. */
const GO_LAYOUT = /2006|January|Jan|Monday|Mon|0[1-6]|15|[12]/g;

/** A language's part of the site. */
export interface Home {
  root: Root;
  /** Such as `ja/`, or empty. */
  prefix: string;
}

function sanitize(settings: Settings, text: string): string {
  const isOn = (key: string): boolean => !!booleanOf(textSetting(settings, key));
  const plain = isOn('removepathaccents')
    ? text
        .normalize('NFD')
        .replace(/\p{Mn}/gu, '')
        .normalize()
    : text;
  const path = plain
    .replace(NOT_IN_PATH, '')
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/ ?- ?| /g, '-');
  return isOn('disablepathtolower') ? path : path.toLowerCase();
}

function dateTokens(written: string | undefined): Record<string, string> {
  const { year, month, day, hour, minute, second, monthName, weekdayName, weekday, dayOfYear } = partsOf(
    written ? wallClockAsWritten(written) : new Date('0001-01-01T00:00Z'),
  );
  return {
    ...{
      year,
      month,
      day,
      monthname: monthName,
      weekdayname: weekdayName,
      weekday: `${weekday}`,
      yearday: `${dayOfYear}`,
    },
    ...{ 2006: year, '06': year.slice(2), '01': month, 1: `${Number(month)}`, '02': day, 2: `${Number(day)}` },
    ...{ January: monthName, Jan: monthName.slice(0, 3), Monday: weekdayName, Mon: weekdayName.slice(0, 3) },
    ...{ 15: hour, '03': `${Number(hour) % 12 || 12}`.padStart(2, '0'), '04': minute, '05': second },
  };
}

/** As in `:sections[1:]`, `:sections[:last]` and `:sections[last]`. */
function sliced(names: string[], range = ':'): string {
  const [start = 0, end] = range.split(':').map((bound) => (bound === 'last' ? -1 : bound ? Number(bound) : undefined));
  return (range.includes(':') ? names.slice(start, end) : [names.at(start)]).join('/');
}

function expand(pattern: string, sections: Sections, place: Place, page: Settings, slug: string): string {
  // A folder at the top is always a section, and a deeper one only with an index file.
  const above = ancestorsOf(place)
    .reverse()
    .slice(1)
    .map((path, depth) => ({
      depth,
      name: place.folder.split('/')[depth] ?? '',
      index: sections.get(keyOf(place.language, path)),
    }))
    .filter(({ depth, index }) => depth === 0 || index);
  const names = above.map(({ name }) => name);
  const slugs = above.map(
    ({ name, index }) => textSetting(index?.data, 'slug') || textSetting(index?.data, 'title') || name,
  );
  const title = textSetting(page, 'title');
  const values = new Map(
    Object.entries({
      ...dateTokens(findDate('date', place, page)?.written),
      ...{ section: names[0] ?? '', sectionslug: slugs[0] ?? '', title, slug: slug || title },
      ...{ filename: place.name, slugorfilename: slug || place.name },
      ...{ contentbasename: place.name, slugorcontentbasename: slug || place.name },
    }),
  );
  const tokenValue = (token: string, range?: string): string => {
    if (token === 'sections' || token === 'sectionslugs') return sliced(token === 'sections' ? names : slugs, range);
    return values.get(token) ?? token.replace(GO_LAYOUT, (part) => values.get(part) ?? part);
  };
  return pattern.replace(TOKEN, (_, token, range) => sanitize(place.language.settings, tokenValue(token, range)));
}

const topSectionOf = (place: Place): string => place.folder.split('/')[0]?.toLowerCase() ?? '';

function patternFor(place: Place): string {
  const permalinks = setting(place.language.settings, 'permalinks');
  if (Array.isArray(permalinks))
    return textSetting(
      listOf(permalinks).find((entry) => isTarget(setting(entry, 'target'), place)),
      'pattern',
    );
  const section = topSectionOf(place) || '/';
  return textSetting(permalinks, 'page', section) || textSetting(permalinks, section);
}

function isUgly(place: Place): boolean {
  const ugly = setting(place.language.settings, 'uglyurls');
  return !!booleanOf(textOf(ugly) || textSetting(ugly, topSectionOf(place)));
}

/** `page` is the front matter with what the page inherits. */
export function addressOf({ root, prefix }: Home, sections: Sections, place: Place, page: Settings): string {
  const slug = textSetting(page, 'slug') || findDate('date', place, page)?.slug || '';
  const url = textSetting(page, 'url');
  if (url && !isWebUrl(url)) {
    const path = expand(url, sections, place, page, slug);
    const ending = posix.extname(path) || path.includes('?') ? '' : '/';
    return addressIn(root, `${url.startsWith('/') ? '' : prefix}${path}${ending}`);
  }
  const pattern = patternFor(place);
  const written = pattern ? expand(pattern, sections, place, page, slug) : `${place.folder}/${slug || place.name}`;
  const path = sanitize(place.language.settings, written).replace(/\/$/, '');
  return addressIn(root, `${prefix}${path}${isUgly(place) ? '.html' : '/'}`);
}

/** An alias from the root is within its language's part of the site, but older versions of Hugo left it at the root. */
export function aliasAddresses({ root, prefix }: Home, address: string, alias: string): string[] {
  if (isWebUrl(alias) || alias.startsWith('/'))
    return [addressIn(root, alias), ...(isWebUrl(alias) ? [] : [addressIn(root, prefix + alias)])];
  const beside = posix.dirname(address.slice(root.length));
  return [addressIn(root, posix.join('/', beside, alias))];
}
