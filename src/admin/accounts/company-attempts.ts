// A sign-in that is under way at the provider lives in a cookie. So any instance can finish it, only the browser that
// began it can, and a stranger who begins one stores nothing on the server.

import type { Context } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { stateOf } from '../../accounts/company/provider.ts';
import { destination } from './sign-in-page.tsx';

const PREFIX = 'ringi_sign_in_';
const OWN_NAME = new RegExp(`^${PREFIX}[\\w-]+$`);
const PATH = '/admin/sign-in';
const LIFETIME_SECONDS = 30 * 60;
/** Browsers drop a cookie of over 4,096 bytes. */
const MAX_NEXT_LENGTH = 2900;
/** Each tab has its own. Many large ones would pass a proxy's limit on headers. */
const MAX_COOKIE_BYTES = 6000;

export interface KeptAttempt {
  key: string;
  next: string;
}

function nameFor(state: string): string {
  return PREFIX + state.slice(0, 12);
}

export function keepAttempt(c: Context, publicUrl: URL, { key, next }: KeptAttempt): void {
  const value = `${key}.${next.length > MAX_NEXT_LENGTH ? '' : Buffer.from(next).toString('base64url')}`;
  // Browsers send the oldest first.
  const earlier = Object.entries(getCookie(c)).filter(([name]) => OWN_NAME.test(name));
  let bytes = value.length;
  for (const [name, kept] of earlier.toReversed()) {
    bytes += name.length + kept.length;
    if (bytes > MAX_COOKIE_BYTES) deleteCookie(c, name, { path: PATH });
  }
  setCookie(c, nameFor(stateOf(key)), value, {
    path: PATH,
    maxAge: LIFETIME_SECONDS,
    httpOnly: true,
    sameSite: 'Lax',
    secure: publicUrl.protocol === 'https:',
  });
}

export function findAttempt(c: Context, state: string): KeptAttempt | undefined {
  const [key, next = ''] = getCookie(c, nameFor(state))?.split('.') ?? [];
  if (!key || stateOf(key) !== state) return undefined;
  return { key, next: destination(Buffer.from(next, 'base64url').toString()) };
}

export function forgetAttempt(c: Context, { key }: KeptAttempt): void {
  deleteCookie(c, nameFor(stateOf(key)), { path: PATH });
}
