// What the tokens of a permalink, such as `:year` or `:sections[1:]`, stand for.
import { wallClockAsWritten } from '../../dates.ts';
import { partsOf } from '../date-parts.ts';
import { type Settings, textSetting } from '../settings.ts';
import type { Sections } from './cascade.ts';
import { ancestorsOf, keyOf, type Place } from './content.ts';
import { findDate } from './dates.ts';

/** The parts of Go's reference time, as in `:2006` or `:Jan`. */
const GO_LAYOUT = /2006|January|Jan|Monday|Mon|0[1-6]|15|[12]/g;
const NO_DATE = new Date('0001-01-01T00:00Z');

export function slugOf(place: Place, page: Settings): string {
  return textSetting(page, 'slug') || findDate('date', place, page)?.slug || '';
}

function dateTokens(written: string | undefined): Record<string, string> {
  const date = partsOf(written ? wallClockAsWritten(written) : NO_DATE);
  return {
    year: date.year,
    month: date.month,
    monthname: date.monthName,
    day: date.day,
    weekday: `${date.weekday}`,
    weekdayname: date.weekdayName,
    yearday: `${date.dayOfYear}`,
    2006: date.year,
    '06': date.year.slice(2),
    January: date.monthName,
    Jan: date.monthName.slice(0, 3),
    '01': date.month,
    1: `${Number(date.month)}`,
    '02': date.day,
    2: `${Number(date.day)}`,
    Monday: date.weekdayName,
    Mon: date.weekdayName.slice(0, 3),
    15: date.hour,
    '03': `${Number(date.hour) % 12 || 12}`.padStart(2, '0'),
    '04': date.minute,
    '05': date.second,
  };
}

/** From the top down. A folder at the top is always a section, and a deeper one only with an index file. */
function sectionsOf(sections: Sections, place: Place): { name: string; slug: string }[] {
  const [_root, ...paths] = ancestorsOf(place).reverse();
  const names = place.folder.split('/');
  return paths.flatMap((path, depth) => {
    const index = sections.get(keyOf(place.language, path));
    const name = names[depth] ?? '';
    const slug = textSetting(index?.data, 'slug') || textSetting(index?.data, 'title') || name;
    return depth === 0 || index ? { name, slug } : [];
  });
}

/** As in `:sections[1:]`, `:sections[:last]` and `:sections[last]`. */
function sliced(names: string[], range = ':'): string {
  const [start = 0, end] = range.split(':').map((bound) => (bound ? Number(bound.replace('last', '-1')) : undefined));
  return (range.includes(':') ? names.slice(start, end) : [names.at(start)]).join('/');
}

export function tokensOf(sections: Sections, place: Place, page: Settings): (token: string, range?: string) => string {
  const above = sectionsOf(sections, place);
  const names = above.map(({ name }) => name);
  const slugs = above.map(({ slug }) => slug);
  const slug = slugOf(place, page);
  const title = textSetting(page, 'title');
  const values = new Map(
    Object.entries({
      ...dateTokens(findDate('date', place, page)?.written),
      section: names[0] ?? '',
      sectionslug: slugs[0] ?? '',
      title,
      slug: slug || title,
      contentbasename: place.name,
      filename: place.name,
      slugorcontentbasename: slug || place.name,
      slugorfilename: slug || place.name,
    }),
  );
  return (token, range) => {
    if (token === 'sections') return sliced(names, range);
    if (token === 'sectionslugs') return sliced(slugs, range);
    return values.get(token) ?? token.replace(GO_LAYOUT, (part) => values.get(part) ?? part);
  };
}
