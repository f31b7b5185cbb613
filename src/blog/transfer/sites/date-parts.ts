import { DAY } from '../../../base/time.ts';
import type { WallClock } from '../dates.ts';

const MONTH_NAMES = new Intl.DateTimeFormat('en', { month: 'long', timeZone: 'UTC' });
const WEEKDAY_NAMES = new Intl.DateTimeFormat('en', { weekday: 'long', timeZone: 'UTC' });

/** The pieces of a date that permalinks are made of. */
export interface DateParts extends Record<'year' | 'month' | 'day' | 'hour' | 'minute' | 'second', string> {
  monthName: string;
  weekdayName: string;
  /** Sunday is 0. */
  weekday: number;
  dayOfYear: number;
}

export function partsOf(clock: WallClock): DateParts {
  const [, year = '', month = '', day = '', hour = '', minute = '', second = ''] =
    /^(\d+)-(\d+)-(\d+)T(\d+):(\d+):(\d+)/.exec(clock.toISOString()) ?? [];
  const monthName = MONTH_NAMES.format(clock);
  const weekdayName = WEEKDAY_NAMES.format(clock);
  const dayOfYear = Math.floor((clock.getTime() - Date.parse(`${year}-01-01`)) / DAY) + 1;
  return { year, month, day, hour, minute, second, monthName, weekdayName, weekday: clock.getUTCDay(), dayOfYear };
}
