import { EnglishRefusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import { type Instant, instantIn, localTimeIn, MINUTE } from '../../base/time.ts';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const DAYS = [
  /^(?<year>\d{4})[-/.年] ?(?<month>\d\d?)[-/.月] ?(?<day>\d\d?)日?(?: ?\(.\))?/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)/,
  /^(?:[a-z]{3,9},? )?(?<month>[a-z]{3})[a-z]*\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})/,
  /^(?:[a-z]{3,9},? )?(?<day>\d\d?)(?:st|nd|rd|th)?[ -](?<month>[a-z]{3})[a-z]*\.?,?[ -](?<year>\d{4})/,
  // Day and month are read in either order, if only one order gives a real date.
  /^(?<day>1[3-9]|[23]\d)[-/.](?<month>\d\d?)[-/.](?<year>\d{4})/,
  /^(?<month>\d\d?)[-/.](?<day>1[3-9]|[23]\d)[-/.](?<year>\d{4})/,
];
/** Hours east of UTC. */
const ZONES: Record<string, number> = {
  z: 0,
  utc: 0,
  gmt: 0,
  jst: 9,
  kst: 9,
  cet: 1,
  cest: 2,
  est: -5,
  edt: -4,
  cdt: -5,
  mst: -7,
  mdt: -6,
  pst: -8,
  pdt: -7,
};
const CLOCK = /[t, ]*(?<hour>\d\d?)[:時](?<minute>\d\d)分?(?::(?<second>\d\d)(?<fraction>\.\d+)?)? ?(?<half>[ap]m)?/;
const ZONE = `(?<zone>${Object.keys(ZONES).join('|')})`;
/** Go and JavaScript print the zone's name after it. */
const OFFSET = /(?<sign>[+-])(?<hours>\d\d?)(?::?(?<minutes>\d\d))?(?: [a-z]{3,4}| \([^()]*\))?/;
const TIME = new RegExp(`^(?:${CLOCK.source})? ?${ZONE}? ?(?:${OFFSET.source})?$`);

const twoDigits = (number: string | number = 0): string => String(number).padStart(2, '0');

const refusalOf = (given: string, fault = 'cannot be read'): EnglishRefusal =>
  new EnglishRefusal(`The date ${quote(given)} ${fault}. Write it as 2024-01-31 or 2024-01-31T09:00+09:00.`);

interface WrittenDate {
  /** Such as 2024-01-31T09:00:00. */
  local: string;
  milliseconds: number;
  minutesEast?: number;
}

function readDate(given: string): WrittenDate {
  const text = given.slice(0, 100).normalize('NFKC').toLowerCase().replace(/\s+/g, ' ');
  const date = DAYS.map((pattern) => pattern.exec(text)).find(Boolean);
  if (!date && /^\d\d?[-/.]\d\d?[-/.]\d/.test(text)) throw refusalOf(given, 'could have its day or its month first');
  const time = date && TIME.exec(text.slice(date[0].length))?.groups;
  if (!date?.groups || !time) throw refusalOf(given);

  const { year, month = '', day } = date.groups;
  const { minute, second, fraction = '0', half, zone, sign, hours, minutes = 0 } = time;
  const hour = half ? (Number(time.hour) % 12) + (half === 'pm' ? 12 : 0) : time.hour;
  const zoneOffset = zone ? (ZONES[zone] ?? 0) * 60 : undefined;
  return {
    local: `${year}-${twoDigits(MONTHS.indexOf(month) + 1 || month)}-${twoDigits(day)}T${twoDigits(hour)}:${twoDigits(minute)}:${twoDigits(second)}`,
    milliseconds: Math.round(Number(fraction) * 1000),
    minutesEast: sign ? (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) : zoneOffset,
  };
}

/** A date in any usual spelling. One without a zone is in the given one. */
export function parseDate(given: string, timeZone: string): Instant {
  const { local, milliseconds, minutesEast } = readDate(given);
  const instant = instantIn(minutesEast === undefined ? timeZone : 'UTC', local);
  if (!instant) throw refusalOf(given);
  return new Date(Date.parse(instant) - (minutesEast ?? 0) * MINUTE + milliseconds).toISOString();
}

/** What a clock and a calendar show, held in the UTC fields of a date. */
export type WallClock = Date;

export function wallClockAsWritten(given: string): WallClock {
  return new Date(parseDate(readDate(given).local, 'UTC'));
}

export function wallClockIn(timeZone: string, instant: Instant): WallClock {
  return new Date(`${localTimeIn(timeZone, instant)}Z`);
}
