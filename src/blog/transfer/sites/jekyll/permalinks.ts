import { posix } from 'node:path';
import { DAY } from '../../../../base/time.ts';
import type { WallClock } from '../../dates.ts';
import { textOf } from '../../front-matter.ts';
import { partsOf } from '../date-parts.ts';
import { type Settings, textSetting } from '../settings.ts';
import type { PostPath } from './rules.ts';

const STYLES = new Map([
  ['date', '/:categories/:year/:month/:day/:title:output_ext'],
  ['pretty', '/:categories/:year/:month/:day/:title/'],
  ['ordinal', '/:categories/:year/:y_day/:title:output_ext'],
  ['weekdate', '/:categories/:year/W:week/:short_day/:title:output_ext'],
  ['none', '/:categories/:title:output_ext'],
]);
const NOT_IN_SLUG = /[^\p{M}\p{L}\p{Nd}]+/gu;
const NOT_IN_TITLE = /[^\p{M}\p{L}\p{Nd}._~!$&'()+,;=@]+/gu;

const hyphenate = (text: string, unwanted: RegExp): string => text.replace(unwanted, '-').replace(/^-|-$/g, '');
const slugify = (text: string): string => hyphenate(text, NOT_IN_SLUG).toLowerCase();

function datePlaceholders(clock: WallClock): Record<string, string> {
  const { year, month, day, hour, minute, second, monthName, weekdayName, weekday, dayOfYear } = partsOf(clock);
  const isoWeekday = weekday || 7;
  // An ISO week belongs to the year of its Thursday.
  const thursday = partsOf(new Date(clock.getTime() + (4 - isoWeekday) * DAY));
  return {
    year,
    month,
    day,
    hour,
    minute,
    second,
    short_year: year.slice(2),
    i_month: `${Number(month)}`,
    short_month: monthName.slice(0, 3),
    long_month: monthName,
    i_day: `${Number(day)}`,
    y_day: `${dayOfYear}`.padStart(3, '0'),
    w_year: thursday.year,
    week: `${Math.ceil(thursday.dayOfYear / 7)}`.padStart(2, '0'),
    w_day: `${isoWeekday}`,
    short_day: weekdayName.slice(0, 3),
    long_day: weekdayName,
  };
}

/** The post's path below `baseurl`. `page` is its front matter with the defaults. */
export function permalinkOf(
  config: Settings,
  page: Settings,
  post: PostPath,
  categories: string[],
  clock: WallClock,
): string {
  const style = textOf(config.permalink) || 'date';
  const template =
    textOf(page.permalink) || textSetting(config, 'collections', 'posts', 'permalink') || (STYLES.get(style) ?? style);
  const slug = textOf(page.slug) || post.slug.replace(/(?<!\.)\.+$/, '');
  const { dir, name } = posix.parse(post.entry);
  const values = new Map(
    Object.entries({
      ...datePlaceholders(clock),
      title: hyphenate(slug, NOT_IN_TITLE),
      slug: slugify(slug),
      name: slugify(name),
      path: posix.join(dir, name),
      collection: 'posts',
      categories: [...new Set(categories.map((category) => category.toLowerCase()))].join('/').replaceAll('?', '%3F'),
      slugified_categories: [...new Set(categories.map(slugify))].join('/'),
      output_ext: '.html',
    }),
  );
  // An underscore after a placeholder is text, as in `:year_:month`.
  const filled = template.replace(/:([a-z]+(?:_[a-z]+)?)/g, (whole, key) => values.get(key) ?? whole);
  return `/${filled}`.replaceAll('..', '/').replaceAll('./', '').replace(/\/+/g, '/');
}
