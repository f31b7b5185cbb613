import type { Actor } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import type { Store } from '../../db/store.ts';
import { countLiveCredits } from '../articles/queries/live-counts.ts';
import { topicSlug } from '../articles/topic-names.ts';
import type { Blog } from '../blog.ts';
import { type LivePage, readLivePage } from '../publishing/live/live-page.ts';
import { findLiveArticles, type LiveArticle, type LiveFilter } from '../publishing/live/live-queries.ts';
import { findAddress, findPresentAddresses } from './address-queries.ts';
import { addressFromName, bylinesOf, holderOf, isSameHolder } from './addresses.ts';
import { EMPTY_PROFILE, findPublicProfiles } from './profile-queries.ts';

/** What readers see of whoever wrote an article. */
export interface Author {
  name: string;
  /** The last part of their page's address. */
  slug: string;
  /** An upload's id. */
  picture: string | null;
  biography: string;
  /** Each is an http or https URL. */
  links: string[];
}

export type Authored = Pick<LiveArticle, 'author_id' | 'byline' | 'author_name'>;

async function findAuthors(store: Store, articles: Authored[]): Promise<(Author | undefined)[]> {
  const holders = articles.flatMap((article) => holderOf(article) ?? []);
  const addresses = await findPresentAddresses(store, holders);
  const profiles = await findPublicProfiles(store, [...new Set(holders.flatMap(({ admin_id }) => admin_id ?? []))]);
  return Promise.all(
    articles.map(async (article) => {
      const [holder, name] = [holderOf(article), article.author_name];
      if (!holder) return undefined;
      const address = addresses.find((other) => isSameHolder(other, holder));
      // A preview may be of someone's first article, and shows the address that they would get.
      const slug = address?.slug ?? (await addressFromName(store, holder, name));
      const { picture, biography, links } = profiles.get(holder.admin_id ?? '') ?? EMPTY_PROFILE;
      return { name, slug, picture, biography, links };
    }),
  );
}

async function findAuthorFilter(store: Store, slug: string): Promise<LiveFilter['author']> {
  const address = await findAddress(store, topicSlug(slug));
  return address && { id: address.admin_id ?? undefined, bylines: await bylinesOf(store, address) };
}

/** In the order of the articles, with nothing for one that has no author. Who has nothing live has only a name. */
export async function readAuthorsOf(blog: Blog, actor: Actor, articles: Authored[]): Promise<(Author | undefined)[]> {
  authorize(actor, 'site.read');
  return findAuthors(blog, articles);
}

/** Those who have live articles, the most recently published first. */
export async function readAuthors(blog: Blog, actor: Actor, limit: number): Promise<(Author & { count: number })[]> {
  authorize(actor, 'site.read');
  const byHolder = new Map<string, Authored & { count: number }>();
  for (const credit of await countLiveCredits(blog)) {
    const holder = holderOf(credit);
    if (!holder) continue;
    const key = JSON.stringify(holder);
    const later = byHolder.get(key);
    byHolder.set(key, later ? { ...later, count: later.count + credit.count } : credit);
  }
  const credits = [...byHolder.values()].slice(0, limit);
  const authors = await findAuthors(blog, credits);
  return credits.flatMap(({ count }, index) => (authors[index] ? { ...authors[index], count } : []));
}

/** The author's slug differs from the given one when that is an earlier address. Who has nothing live has no page. */
export async function readAuthor(
  blog: Blog,
  actor: Actor,
  slug: string,
  number: number,
): Promise<LivePage & { author?: Author }> {
  authorize(actor, 'site.read');
  const filter = await findAuthorFilter(blog, slug);
  const page = await readLivePage(number, async (range) =>
    filter ? findLiveArticles(blog, { author: filter, ...range }) : [],
  );
  const [author] = await findAuthors(blog, page.articles.slice(0, 1));
  return { ...page, author };
}

/** Also for an earlier address, which redirects. */
export async function hasAuthorPage(store: Store, slug: string): Promise<boolean> {
  const author = await findAuthorFilter(store, slug);
  return !!author && (await findLiveArticles(store, { author, offset: 0, limit: 1 })).length > 0;
}
