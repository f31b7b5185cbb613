import { isDeepStrictEqual } from 'node:util';
import { exactText, lineText, requiredLine } from '../../base/fields.ts';
import { Refusal } from '../../base/refusal.ts';
import { formatCount, quote } from '../../base/text.ts';
import { LIMITS } from '../limits.ts';
import type { Facts } from '../markdown/facts.ts';
import { classifyImage, type ImageSource } from '../markdown/images.ts';
import type { Content } from './queries/revisions.ts';
import { cleanSlug } from './slugs.ts';
import { cleanTopics } from './topic-names.ts';

export type { Content };

export const CONTENT_FIELDS = ['title', 'slug', 'summary', 'topics', 'cover_image', 'body'] as const;

export type ContentField = (typeof CONTENT_FIELDS)[number];

export const EMPTY_CONTENT: Content = { title: '', slug: '', summary: '', topics: [], cover_image: null, body: '' };

/** The base with the given fields checked and put in. */
export function changeContent(base: Content, given: Partial<Content>, origins: string[] = []): Content {
  const { title, slug, summary, topics, cover_image, body } = given;
  return {
    title: title === undefined ? base.title : requiredLine('title', title, LIMITS.title),
    slug: slug ? cleanSlug(slug) : base.slug,
    summary: summary === undefined ? base.summary : lineText('summary', summary, LIMITS.summary),
    topics: topics === undefined ? base.topics : cleanTopics(topics),
    cover_image: cover_image === undefined ? base.cover_image : cleanCover(cover_image, origins),
    body: body === undefined ? base.body : exactText('body', body, LIMITS.body),
  };
}

function cleanCover(given: string | null, origins: string[]): string | null {
  const url = lineText('cover_image', given ?? '', LIMITS.url);
  if (!url) return null;
  const source = classifyImage(url, origins);
  if (source.kind === 'unusable') {
    throw new Refusal('article.bad_cover', { url: quote(url) });
  }
  return source.url;
}

export function fieldText(content: Content, field: ContentField): string {
  return field === 'topics' ? content.topics.join(', ') : (content[field] ?? '');
}

export function bytesOf(content: Content): number {
  return CONTENT_FIELDS.reduce((sum, field) => sum + Buffer.byteLength(String(content[field] ?? '')), 0);
}

export function isSameContent(one: Content, other: Content): boolean {
  return CONTENT_FIELDS.every((field) => isDeepStrictEqual(one[field], other[field]));
}

export function imagesOf({ cover_image }: Content, { images }: Facts): ImageSource[] {
  const all = [...(cover_image ? [classifyImage(cover_image)] : []), ...images];
  const distinct = [...new Map(all.map((image) => [image.url, image])).values()];
  if (distinct.length > LIMITS.imageCount) {
    throw new Refusal('article.too_many_images', { count: formatCount(LIMITS.imageCount) }, 'too_large');
  }
  return distinct;
}
