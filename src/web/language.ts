import { AsyncLocalStorage } from 'node:async_hooks';
import type { MiddlewareHandler } from 'hono';
import { accepts } from 'hono/accepts';
import type { Child } from 'hono/jsx';
import type { Language } from '../blog/settings/queries.ts';
import { MESSAGES } from './japanese/messages.ts';
import { PHRASES } from './japanese/phrases.ts';

/** The English of everything that the admin site says. One with no Japanese doesn't compile. */
export type Phrase = keyof typeof PHRASES;

const current = new AsyncLocalStorage<Language>();

/** For the pages that people work in. The public site speaks the language that it is set to. */
export const inBrowserLanguage: MiddlewareHandler = (c, next) => {
  const wanted = accepts(c, {
    header: 'Accept-Language',
    supports: [],
    default: 'en',
    match: (offered) =>
      offered.toSorted((a, b) => b.q - a.q).find(({ type, q }) => q > 0 && /^(en|ja)\b/i.test(type))?.type ?? 'en',
  });
  return current.run(/^ja/i.test(wanted) ? 'ja' : 'en', next);
};

export function language(): Language {
  return current.getStore() ?? 'en';
}

/** A phrase with markup or text in the place of each `{name}`. */
export function tx(phrase: Phrase, values: Record<string, Child> = {}): Child[] {
  const text = language() === 'ja' ? PHRASES[phrase] : phrase;
  return text.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? values[part] : part));
}

export function t(phrase: Phrase, values: Record<string, string | number> = {}): string {
  return tx(phrase, values).join('');
}

const PATTERNS = Object.entries(MESSAGES).map(([english, japanese]) => {
  const source = english.replace(/[.*+?^$()|[\]\\]/g, '\\$&').replace(/\{(\w+)\}/g, '(?<$1>.*?)');
  return { pattern: new RegExp(`^${source}$`, 's'), japanese };
});

/** Use cases word their refusals and warnings in English, for models and the command line too. */
export function translated(message: string): string {
  if (language() !== 'ja') return message;
  for (const { pattern, japanese } of PATTERNS) {
    const match = pattern.exec(message);
    if (match) return japanese.replace(/\{(\w+)\}/g, (_, name) => translated(match.groups?.[name]?.trim() ?? ''));
  }
  return message;
}
