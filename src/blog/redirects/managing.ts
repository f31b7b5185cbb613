import type { Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { lineText } from '../../base/fields.ts';
import { type Message, message } from '../../base/message.ts';
import { isId, type Page, parseId, readPage } from '../../base/paging.ts';
import { Refusal } from '../../base/refusal.ts';
import { fold, quote } from '../../base/text.ts';
import type { Store } from '../../db/store.ts';
import { findArticle } from '../articles/queries/articles.ts';
import type { Blog } from '../blog.ts';
import { LIMITS } from '../limits.ts';
import { slugInPath } from '../paths.ts';
import { findLiveArticle } from '../publishing/live/live-queries.ts';
import { redirectKey } from './keys.ts';
import { destinationOf } from './lookup.ts';
import { findObstacle, isFeed, usableKey } from './obstacles.ts';
import {
  articleIdIn,
  deleteRedirect,
  findRedirect,
  findRedirectById,
  findRedirects,
  insertRedirect,
  markRemoved,
  type Redirect,
  type RedirectTarget,
} from './queries.ts';

const PAGE_SIZE = 50;
const WORDS_SEARCHED = 10;
/** `old.example/post` would otherwise be read as a path. */
const WHOLE_ADDRESS = /^(\/|https?:\/\/)/i;

export interface ListedRedirect extends Redirect {
  /** Why it does not work now. */
  problem: Message | undefined;
}

async function withProblem(store: Store, redirect: Redirect): Promise<ListedRedirect> {
  const { address, article_id } = redirect;
  const obstacle = await findObstacle(store, address, article_id === null ? 'feed' : { article_id });
  return { ...redirect, problem: obstacle ?? (destinationOf(redirect) ? undefined : message('redirect.not_live', {})) };
}

/** The newest first. An address in the query is found however it is spelt. */
export async function listRedirects(
  blog: Blog,
  person: Person,
  { query = '', cursor }: { query?: string; cursor?: string },
): Promise<Page<ListedRedirect>> {
  authorize(person, 'settings.manage');
  const typed = lineText('query', query, LIMITS.url).match(/\S+/g) ?? [];
  const words = typed.slice(0, WORDS_SEARCHED).map((word) => (WHOLE_ADDRESS.test(word) && redirectKey(word)) || word);
  return readPage({
    name: 'redirects',
    isKey: isId,
    keyOf: ({ id }) => id,
    cursor,
    size: PAGE_SIZE,
    async find(before, limit) {
      const listed = [];
      for (const redirect of await findRedirects(blog, { words, before, limit }))
        listed.push(await withProblem(blog, redirect));
      return listed;
    },
  });
}

/** Takes the feed's address, a live article's, or any article's id. */
async function readTarget(store: Store, given: string): Promise<RedirectTarget> {
  const text = fold(given).trim();
  if (isFeed(text)) return 'feed';
  const id = parseId(text);
  const slug = slugInPath(redirectKey(text) ?? '');
  const article = id ? await findArticle(store, id) : slug && (await findLiveArticle(store, slug));
  if (!article) throw new Refusal('redirect.bad_target', { text: quote(given) }, 'invalid', 'target');
  return { article_id: article.id };
}

export async function addRedirect(
  blog: Blog,
  person: Person,
  given: { address: string; target: string },
): Promise<void> {
  authorize(person, 'settings.manage');
  const refusal = (reason: Message): Refusal => new Refusal('redirect.refused', { reason }, 'invalid', 'address');
  const address = given.address.trim();
  const key = WHOLE_ADDRESS.test(address) ? usableKey(address) : message('redirect.bad_address', {});
  if (typeof key !== 'string') throw refusal(key);

  return change(blog, person, async ({ tx, record }) => {
    const target = await readTarget(tx, given.target);
    const obstacle = await findObstacle(tx, key, target);
    if (obstacle) throw refusal(obstacle);
    const earlier = await findRedirect(tx, key, target);
    if (earlier && !earlier.removed_at) return;
    if (earlier) await deleteRedirect(tx, earlier.id);
    await insertRedirect(tx, key, target);
    await record('redirect.add', { address: key, article_id: articleIdIn(target) ?? undefined });
  });
}

export async function removeRedirect(blog: Blog, person: Person, id: number): Promise<void> {
  authorize(person, 'settings.manage');
  return change(blog, person, async ({ tx, at, record }) => {
    const redirect = await findRedirectById(tx, id);
    if (!redirect || redirect.removed_at) return;
    await markRemoved(tx, id, at);
    await record('redirect.remove', { address: redirect.address, article_id: redirect.article_id ?? undefined });
  });
}
