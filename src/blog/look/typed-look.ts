// The look as a person types it, and the way from there to what is stored.
import { exactText, lineText } from '../../base/fields.ts';
import { isId } from '../../base/paging.ts';
import { checkField, Refusal } from '../../base/refusal.ts';
import { fold, quote } from '../../base/text.ts';
import type { Store } from '../../db/store.ts';
import { findArticle } from '../articles/queries/articles.ts';
import { isSlug } from '../articles/slugs.ts';
import { LIMITS } from '../limits.ts';
import { imagePath } from '../markdown/images.ts';
import { paths } from '../paths.ts';
import { findLiveArticle } from '../publishing/live/live-queries.ts';
import { requireWholeAddress } from './addresses.ts';
import { cleanAnalytics, cleanAnalyticsHosts } from './analytics.ts';
import { cleanColour } from './colours.ts';
import { LOOK_LIMITS } from './limits.ts';
import { renderText, requireUpload } from './markdown.ts';
import type { HeaderLink, Look, LookImage } from './queries.ts';

/** An image is an upload's path, or empty. A list has a row for each of the form's, which may be empty. */
export interface TypedLook extends Record<Exclude<keyof Look, 'hidesName' | 'links' | 'pinned'>, string> {
  hidesName: boolean;
  links: HeaderLink[];
  pinned: string[];
}

async function cleanRows<Row, Cleaned>(
  rows: Row[],
  limit: number,
  clean: (row: Row, index: number) => Promise<Cleaned | undefined>,
): Promise<Cleaned[]> {
  if (rows.length > limit) throw new Refusal('look.too_many', { count: limit }, 'too_large');
  const cleaned = [];
  for (const [index, row] of rows.entries()) cleaned.push(await clean(row, index));
  return cleaned.filter((row) => row !== undefined);
}

async function cleanLink(given: HeaderLink, index: number): Promise<HeaderLink | undefined> {
  const [labelField, urlField] = [`label-${index}`, `url-${index}`];
  const label = await checkField(labelField, () => lineText('name', given.label, LOOK_LIMITS.linkLabel));
  const url = await checkField(urlField, () => lineText('address', given.url, LIMITS.url));
  if (!label && !url) return undefined;
  if (!label) throw new Refusal('look.link_without_label', {}, 'invalid', labelField);
  if (!url) throw new Refusal('look.link_without_address', { label: quote(label) }, 'invalid', urlField);
  // Only one that was typed in full width is narrowed, since a path may have such characters on purpose.
  const narrow = /^[ｈｍ／]/.test(url) ? url.normalize('NFKC') : url;
  return { label, url: await checkField(urlField, () => requireWholeAddress(narrow)) };
}

/** Takes a live article's address or slug, or any article's id. */
async function cleanPin(store: Store, given: string, index: number): Promise<number | undefined> {
  const text = fold(given.slice(0, LIMITS.url)).trim();
  if (!text) return undefined;
  const slug = /\/articles\/([\w-]+)\/?(?:[?#]|$)/.exec(text)?.[1] ?? text;
  const byId = isId(Number(text)) ? await findArticle(store, Number(text)) : undefined;
  const article = byId ?? (isSlug(slug) ? await findLiveArticle(store, slug) : undefined);
  if (article?.kind !== 'article') throw new Refusal('look.bad_pin', { text: quote(given) }, 'invalid', `pin-${index}`);
  return article.id;
}

const cleanImage = async (store: Store, path: string): Promise<LookImage | null> =>
  path ? requireUpload(store, path) : null;

const CLEANERS: { [Field in keyof Look]: (store: Store, given: TypedLook[Field]) => Promise<Look[Field]> } = {
  logo: cleanImage,
  darkLogo: cleanImage,
  hidesName: async (_, given) => given,
  icon: cleanImage,
  accent: async (_, given) => cleanColour(given),
  links: (_, rows) => cleanRows(rows, LOOK_LIMITS.links, cleanLink),
  pinned: async (store, rows) => [
    ...new Set(await cleanRows(rows, LOOK_LIMITS.pinned, (row, index) => cleanPin(store, row, index))),
  ],
  note: async (store, given) => renderText(store, exactText('look_text', given.trim(), LOOK_LIMITS.text)),
  footer: async (store, given) => renderText(store, exactText('look_text', given.trim(), LOOK_LIMITS.text)),
  css: async (_, given) => exactText('css', given.trim(), LOOK_LIMITS.css),
  analytics: async (_, given) => cleanAnalytics(given),
  analyticsHosts: async (_, given) => cleanAnalyticsHosts(given),
};

export const LOOK_FIELDS = Object.keys(CLEANERS) as (keyof Look)[];

/** The look with these fields checked and put in. */
export async function changeLook(store: Store, before: Look, changes: Partial<TypedLook>): Promise<Look> {
  const look = { ...before };
  async function put<Field extends keyof Look>(field: Field, given: TypedLook[Field] | undefined): Promise<void> {
    if (given !== undefined) look[field] = await checkField(field, () => CLEANERS[field](store, given));
  }
  for (const field of LOOK_FIELDS) await put(field, changes[field]);
  return look;
}

export async function asTyped(store: Store, look: Look): Promise<TypedLook> {
  const pathOf = (image: LookImage | null): string => (image ? imagePath(image.id) : '');
  const pinned = [];
  for (const id of look.pinned) {
    const article = await findArticle(store, id);
    if (article) pinned.push(article.live_slug ? paths.live({ ...article, slug: article.live_slug }) : String(id));
  }
  return {
    ...look,
    logo: pathOf(look.logo),
    darkLogo: pathOf(look.darkLogo),
    icon: pathOf(look.icon),
    pinned,
    note: look.note.markdown,
    footer: look.footer.markdown,
    analytics: look.analytics?.snippet ?? '',
    analyticsHosts: look.analyticsHosts.join(' '),
  };
}
