/** ISO 8601 in UTC with milliseconds, which sorts as text on both databases. */
export type Instant = string;

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

export function now(): Instant {
  return new Date().toISOString();
}

export function after(start: Instant, milliseconds: number): Instant {
  return new Date(Date.parse(start) + milliseconds).toISOString();
}

/** What clocks in a zone show, as 2027-01-05T09:00:00. */
export function localTimeIn(timeZone: string, time: Instant | number): string {
  // Swedish dates are spelled as in ISO 8601.
  return new Date(time).toLocaleString('sv', { timeZone }).replace(' ', 'T');
}

/** The instant at which clocks in a zone show a local time such as 2027-01-05T09:00. Nothing if they never do. */
export function instantIn(timeZone: string, local: string): Instant | undefined {
  const asUtc = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d)?$/.test(local) ? Date.parse(`${local}Z`) : Number.NaN;
  if (Number.isNaN(asUtc)) return undefined;
  const shown = (time: number): string => localTimeIn(timeZone, time);
  // With the zone's offset of the day before and of the day after, since it may change in between.
  const candidates = [asUtc - DAY, asUtc + DAY].map((near) => asUtc - (Date.parse(`${shown(near)}Z`) - near));
  const found = candidates.find((time) => !Number.isNaN(time) && shown(time).startsWith(local));
  return found === undefined ? undefined : new Date(found).toISOString();
}
