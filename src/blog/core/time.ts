import type { Instant } from '../store/tables.ts';

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

export function now(): Instant {
  return new Date().toISOString();
}

export function after(start: Instant, milliseconds: number): Instant {
  return new Date(Date.parse(start) + milliseconds).toISOString();
}
