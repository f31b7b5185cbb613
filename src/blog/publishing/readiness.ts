import { unescape as unescapeUrl } from 'node:querystring';
import { READER } from '../../audit/actor.ts';
import type { Message } from '../../base/message.ts';
import { joinMessages, message } from '../../base/message.ts';
import { Refusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import type { Store } from '../../db/store.ts';
import { imagesOf } from '../articles/content.ts';
import type { Revision } from '../articles/queries/revisions.ts';
import { findSlugConflict } from '../articles/queries/slugs.ts';
import { findTopicPage } from '../articles/renamed-topics.ts';
import { topicSlug } from '../articles/topic-names.ts';
import type { Blog } from '../blog.ts';
import { findImageHosts } from '../images/host-queries.ts';
import { findAbsentImageIds } from '../images/queries.ts';
import type { Facts } from '../markdown/facts.ts';
import { imagePath } from '../markdown/images.ts';
import { FIXED_PATHS, slugInPath } from '../paths.ts';
import { destinationOf, findClosestRedirects } from '../redirects/lookup.ts';
import { readLiveArticle } from './live/live-articles.ts';
import { findLiveArticle } from './live/live-queries.ts';

const ITEMS_NAMED = 5;
const LINKS_CHECKED = 100;

function listSome(items: string[]): Message | string {
  const named = items.slice(0, ITEMS_NAMED).map(quote).join(', ');
  return items.length > ITEMS_NAMED ? message('list.cut', { some: named, count: items.length - ITEMS_NAMED }) : named;
}

/** What keeps a revision from going live. On a draft these are warnings. */
export async function obstaclesTo(store: Store, { article_id, number, slug }: Revision): Promise<Message[]> {
  const obstacles: Message[] = [];
  const otherArticle = await findSlugConflict(store, slug, article_id);
  if (otherArticle) obstacles.push(message('publish.slug_taken', { slug, id: otherArticle }));
  const absent = await findAbsentImageIds(store, article_id, number);
  if (absent.length) {
    obstacles.push(message('publish.images_missing', { paths: listSome(absent.map(imagePath)) }));
  }
  return obstacles;
}

export async function requireReady(store: Store, revision: Revision): Promise<void> {
  const obstacles = await obstaclesTo(store, revision);
  if (obstacles.length)
    throw new Refusal(
      'publish.not_ready',
      { number: revision.number, reasons: joinMessages('sentences', obstacles) },
      'conflict',
    );
}

/** What would not stop it, but may not be what its author meant. */
export async function cautionsAbout(blog: Blog, revision: Revision, facts: Facts): Promise<Message[]> {
  const cautions = [...facts.warnings];
  const images = imagesOf(revision, facts);
  const allowed = await findImageHosts(blog);
  const hosts = images.flatMap((image) => (image.kind === 'remote' && !allowed.includes(image.host) ? image.host : []));
  if (hosts.length) {
    cautions.push(message('publish.hosts_not_allowed', { hosts: listSome([...new Set(hosts)]) }));
  }
  const unusable = images.flatMap(({ kind, url }) => (kind === 'unusable' ? url : []));
  if (unusable.length) cautions.push(message('publish.images_unusable', { urls: listSome(unusable) }));

  const dead = await deadLinks(blog, revision, facts.links);
  if (dead.length) cautions.push(message('publish.dead_links', { links: listSome(dead) }));

  const holder = await findLiveArticle(blog, revision.slug);
  if (holder && holder.id !== revision.article_id && holder.slug !== revision.slug) {
    cautions.push(message('publish.slug_redirects', { slug: revision.slug, id: holder.id }));
  }
  return cautions;
}

/** The article's own old addresses will work once it is live. */
async function isRedirected(store: Store, address: string, ownId: number): Promise<boolean> {
  const redirects = await findClosestRedirects(store, address);
  return redirects.some((redirect) => redirect.article_id === ownId || destinationOf(redirect));
}

/** The revision's own address and topics will be there once it is live. */
async function hasPage(blog: Blog, path: string, own: Revision): Promise<boolean> {
  const slug = slugInPath(path);
  if (slug) return slug === own.slug || !!(await readLiveArticle(blog, READER, slug));
  const topic = unescapeUrl(/^\/topics\/([^/]+)$/.exec(path)?.[1] ?? '');
  if (!topic) return path === '/' || FIXED_PATHS.includes(path) || /^\/(authors|images)\/./.test(path);
  if (own.topics.some((name) => topicSlug(name) === topicSlug(topic))) return true;
  return (await findTopicPage(blog, topicSlug(topic))) !== undefined;
}

async function deadLinks(blog: Blog, revision: Revision, links: string[]): Promise<string[]> {
  const dead: string[] = [];
  for (const link of links.filter((href) => !/^(#|\/\/|[a-z]+:|$)/i.test(href)).slice(0, LINKS_CHECKED)) {
    const url = new URL(link, `https://blog.invalid/articles/${revision.slug}`);
    const exists = await hasPage(blog, url.pathname.replace(/(?<=.)\/$/, ''), revision);
    if (!exists && !(await isRedirected(blog, url.href, revision.article_id))) dead.push(unescapeUrl(link));
  }
  return dead;
}
