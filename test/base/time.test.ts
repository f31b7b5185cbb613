import { expect, test } from 'vitest';
import { instantIn } from '../../src/base/time.ts';

test.each([
  ['Asia/Tokyo', '2027-01-05T09:00', '2027-01-05T00:00:00.000Z'],
  ['America/New_York', '2027-03-14T03:30', '2027-03-14T07:30:00.000Z'],
  ['America/New_York', '2027-03-14T02:30', undefined],
  ['UTC', '2027-02-30T00:00', undefined],
])('in %s, %s is %s', (zone, local, instant) => {
  expect(instantIn(zone, local)).toBe(instant);
});
