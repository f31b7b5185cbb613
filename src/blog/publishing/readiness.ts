import { unescape as unescapeUrl } from 'node:querystring';
import { Refusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import { findImageHosts } from '../../db/settings.ts';
import { imagesOf } from '../articles/content.ts';
import type { Revision } from '../articles/queries/revisions.ts';
import { findSlugRival } from '../articles/queries/slugs.ts';
import { topicSlug } from '../articles/topics.ts';
import type { Blog } from '../blog.ts';
import { findAbsentImageIds } from '../images/queries.ts';
import type { Facts } from '../markdown/facts.ts';
import { imagePath } from '../markdown/images.ts';
import { readLiveArticle, readTopic } from './live-articles.ts';
import { findLiveArticle } from './live-queries.ts';

const ITEMS_NAMED = 5;
const LINKS_CHECKED = 100;
const FIXED_PAGES = /^\/(search|topics|feed\.xml|sitemap\.xml|(llms|robots)\.txt|card\.png|authors\/.+|images\/.+)?$/;

function some(items: string[]): string {
  const rest = items.length - ITEMS_NAMED;
  return items.slice(0, ITEMS_NAMED).map(quote).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

/** What keeps a revision from going live. On a draft these are warnings. */
export async function obstaclesTo(blog: Blog, { article_id, number, slug }: Revision): Promise<string[]> {
  const obstacles: string[] = [];
  const rival = await findSlugRival(blog, slug, article_id);
  if (rival) obstacles.push(`The slug "${slug}" belongs to article ${rival}. Choose another slug before publishing.`);
  const absent = await findAbsentImageIds(blog, article_id, number);
  if (absent.length) {
    obstacles.push(
      `No image has been uploaded for ${some(absent.map(imagePath))}. Upload or remove it before publishing.`,
    );
  }
  return obstacles;
}

export async function requireReady(blog: Blog, revision: Revision): Promise<void> {
  const obstacles = await obstaclesTo(blog, revision);
  if (obstacles.length)
    throw new Refusal(`Revision ${revision.number} can't go live. ${obstacles.join(' ')}`, 'conflict');
}

/** What would not stop it, but may not be what its author meant. */
export async function cautionsAbout(blog: Blog, revision: Revision, facts: Facts): Promise<string[]> {
  const cautions = [...facts.warnings];
  const images = imagesOf(revision, facts);
  const allowed = await findImageHosts(blog);
  const hosts = images.flatMap((image) => (image.kind === 'remote' && !allowed.includes(image.host) ? image.host : []));
  if (hosts.length) {
    cautions.push(
      `Images from ${some([...new Set(hosts)])} show as text until a person allows the host. Upload them instead.`,
    );
  }
  const unusable = images.flatMap(({ kind, url }) => (kind === 'unusable' ? url : []));
  if (unusable.length)
    cautions.push(`The image at ${some(unusable)} shows as text. Upload it, and use the URL that gives.`);

  const dead = await deadLinks(blog, revision, facts.links);
  if (dead.length)
    cautions.push(`Readers would find no page at ${some(dead)}. Link to a published article as /articles/SLUG.`);

  const holder = await findLiveArticle(blog, revision.slug);
  if (holder && holder.id !== revision.article_id && holder.slug !== revision.slug) {
    cautions.push(`The slug "${revision.slug}" redirects to article ${holder.id}. Publishing this ends that redirect.`);
  }
  return cautions;
}

async function deadLinks(blog: Blog, { slug, topics }: Revision, links: string[]): Promise<string[]> {
  const dead: string[] = [];
  for (const link of links.filter((href) => !/^(#|\/\/|[a-z]+:|$)/i.test(href)).slice(0, LINKS_CHECKED)) {
    const path = new URL(link, `https://blog.invalid/articles/${slug}`).pathname.replace(/(?<=.)\/$/, '');
    const [, kind, name = ''] =
      /^\/(articles)\/([^/]+?)(?:\.md|\/card\.png)?$/.exec(path) ?? /^\/(topics)\/([^/]+)$/.exec(path) ?? [];
    const topic = unescapeUrl(name);
    const exists =
      kind === 'articles'
        ? name === slug || (await readLiveArticle(blog, name))
        : kind === 'topics'
          ? topics.some((own) => topicSlug(own) === topicSlug(topic)) || (await readTopic(blog, topic, 1)).name
          : FIXED_PAGES.test(path);
    if (!exists) dead.push(unescapeUrl(link));
  }
  return dead;
}
