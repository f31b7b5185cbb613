import { AsyncLocalStorage } from 'node:async_hooks';
import type { MiddlewareHandler } from 'hono';
import { accepts } from 'hono/accepts';
import type { Child } from 'hono/jsx';
import type { Language, Message } from '../base/message.ts';
import { formatMessage, inEnglish } from '../base/message.ts';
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

/** The text with markup or other text in the place of each `{name}`. */
export function fillIn(text: string, values: Record<string, Child>): Child[] {
  return text.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? values[part] : part));
}

export function tx(phrase: Phrase, values: Record<string, Child> = {}): Child[] {
  return fillIn(language() === 'ja' ? PHRASES[phrase] : phrase, values);
}

export function t(phrase: Phrase, values: Record<string, string | number> = {}): string {
  return tx(phrase, values).join('');
}

export function listSeparator(): string {
  return language() === 'ja' ? '、' : ', ';
}

export function translate(given: Message): string {
  return language() === 'ja' ? formatMessage(given, MESSAGES) : inEnglish(given);
}

/** Unless told that a text is Japanese, browsers may draw its kanji in Chinese forms. */
export function languageOf(...texts: string[]): 'ja' | undefined {
  return texts.some((text) => /[\u3041-\u30ff]/.test(text)) ? 'ja' : undefined;
}
