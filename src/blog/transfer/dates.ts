import { EnglishRefusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import { instantIn } from '../../base/time.ts';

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
const TIME =
  /^(?:[t, ]*(?<hour>\d\d?)[:時](?<minute>\d\d)分?(?::(?<second>\d\d)(?<fraction>\.\d+)?)? ?(?<half>[ap]m)?)? ?(?<zone>z|utc|gmt|jst)? ?(?<offset>[+-]\d\d?(?::?\d\d)?)?$/;

const twoDigits = (number: string | number = 0): string => String(number).padStart(2, '0');

/** A date in any usual spelling. One without a zone is in the given one. */
export function parseDate(given: string, timeZone: string): string {
  const text = given.slice(0, 100).normalize('NFKC').toLowerCase().replace(/\s+/g, ' ');
  const date = DAYS.map((pattern) => pattern.exec(text)).find(Boolean);
  const time = date && TIME.exec(text.slice(date[0].length))?.groups;
  const refusal = new EnglishRefusal(
    `The date ${quote(given)} ${!date && /^\d\d?[-/.]\d\d?[-/.]\d/.test(text) ? 'could have its day or its month first' : 'cannot be read'}. Write it as 2024-01-31 or 2024-01-31T09:00+09:00.`,
  );
  if (!date?.groups || !time) throw refusal;

  const { year, month = '', day } = date.groups;
  const { minute, second, fraction = '0', half, zone, offset } = time;
  const hour = half ? (Number(time.hour) % 12) + (half === 'pm' ? 12 : 0) : time.hour;
  const local = `${year}-${twoDigits(MONTHS.indexOf(month) + 1 || month)}-${twoDigits(day)}T${twoDigits(hour)}:${twoDigits(minute)}:${twoDigits(second)}`;
  const instant = instantIn(zone || offset ? 'UTC' : timeZone, local);
  if (!instant) throw refusal;
  const [, sign = '+', hours = zone === 'jst' ? 9 : 0, minutes = 0] =
    /^([+-])(\d\d?):?(\d\d)?$/.exec(offset ?? '') ?? [];
  const shift = Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  return new Date(Date.parse(instant) - shift + Math.round(Number(fraction) * 1000)).toISOString();
}
