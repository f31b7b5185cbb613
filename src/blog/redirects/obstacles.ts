// What keeps an address from leading where its redirect says.
import { unescape as decodePercents } from 'node:querystring';
import { ENDPOINT_PATHS } from '../../accounts/tokens/endpoints.ts';
import { type Message, message } from '../../base/message.ts';
import { formatCount } from '../../base/text.ts';
import type { Store } from '../../db/store.ts';
import { findTopicPage } from '../articles/renamed-topics.ts';
import { topicSlug } from '../articles/topic-names.ts';
import { hasAuthorPage } from '../authors/public-authors.ts';
import { LIMITS } from '../limits.ts';
import { FIXED_PATHS, paths, slugInPath } from '../paths.ts';
import { findLiveArticle } from '../publishing/live/live-queries.ts';
import { MAX_ADDRESS_LENGTH, redirectKey, splitKey } from './keys.ts';
import { destinationOf } from './lookup.ts';
import { articleIdIn, findRedirectsAt, type RedirectTarget } from './queries.ts';

const OWN_PATHS = [...FIXED_PATHS, '/healthz', ...Object.values(ENDPOINT_PATHS)];
const RESERVED_PATHS = [/^\/admin(\/|$)/, /^\/uploads\/[^/]+$/, /^\/previews\/[\w-]+$/, /^\/\.well-known\/oauth-/];
const LIST_PATH = /^\/(topics|authors)\/([^/]+)$/;

/** The front page gives way to a query that is not its own, such as `?p=123`. No other page does. */
function isFixedPage(key: string): boolean {
  const { path, parameters } = splitKey(key);
  if (path === '/') return parameters.every((parameter) => /^page=\d+$/.test(parameter));
  return OWN_PATHS.includes(path) || RESERVED_PATHS.some((reserved) => reserved.test(path));
}

export function isFeed(address: string): boolean {
  return splitKey(redirectKey(address) ?? '').path === paths.feed;
}

/** The address's key, or why it could never redirect. */
export function usableKey(address: string): string | Message {
  const key = redirectKey(address);
  if (address.length > MAX_ADDRESS_LENGTH || (key && key.length > LIMITS.oldPath))
    return message('redirect.too_long', { limit: formatCount(LIMITS.oldPath) });
  if (!key) return message('redirect.bad_address', {});
  return isFixedPage(key) ? message('redirect.own_page', {}) : key;
}

async function isLiveList(store: Store, path: string): Promise<boolean> {
  const [, kind, name] = LIST_PATH.exec(path) ?? [];
  if (!name) return false;
  const slug = topicSlug(decodePercents(name));
  if (kind === 'authors') return hasAuthorPage(store, slug);
  return (await findTopicPage(store, slug)) !== undefined;
}

/** What answers at the key in the target's place, as things are now. */
export async function findObstacle(store: Store, key: string, target: RedirectTarget): Promise<Message | undefined> {
  const { path } = splitKey(key);
  if (isFixedPage(key) || (await isLiveList(store, path))) return message('redirect.own_page', {});

  const slug = slugInPath(path);
  const article = slug === undefined ? undefined : await findLiveArticle(store, slug);
  const first = article ? { article_id: article.id } : (await findRedirectsAt(store, [key])).find(destinationOf);
  if (!first || first.article_id === articleIdIn(target)) return undefined;
  return first.article_id === null
    ? message('redirect.leads_to_feed', {})
    : message('redirect.leads_to_article', { id: first.article_id });
}
