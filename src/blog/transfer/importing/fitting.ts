// Fits what the old site said of a post to this blog's limits.
import { unescape as decodePercents } from 'node:querystring';
import { MAX_NAME_LENGTH } from '../../../accounts/names.ts';
import { sha256 } from '../../../base/secrets.ts';
import { isLongerThan, oneLine, quote, shorten } from '../../../base/text.ts';
import { type Content, changeContent, EMPTY_CONTENT } from '../../articles/content.ts';
import { TOPIC_SEPARATOR, topicSlug } from '../../articles/topic-names.ts';
import { LIMITS } from '../../limits.ts';
import type { Post } from '../old-blog.ts';

export function slugOf({ slug: given }: Post): string {
  const wanted = decodePercents(given);
  const slug = wanted
    .slice(0, 1000)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[^a-z0-9_-]+/g, '-')
    .slice(0, LIMITS.slug);
  return (
    (slug === wanted && /^[a-z0-9]/.test(slug) ? slug : slug.replace(/^[_-]+|-+$/g, '')) || sha256(wanted).slice(0, 10)
  );
}

function cutTo(limit: number, name: string, given: string, warnings: string[]): string {
  const text = oneLine(given);
  if (!isLongerThan(text, limit)) return text;
  warnings.push(`The ${name} was cut to ${limit} characters.`);
  return shorten(text, limit - 1);
}

export function titleOf({ title, slug }: Post, warnings: string[] = []): string {
  return cutTo(LIMITS.title, 'title', oneLine(title) || slug || 'Untitled', warnings);
}

function topicsOf({ topics }: Post, warnings: string[]): string[] {
  const kept = new Map<string, string>();
  const leftOut: string[] = [];
  for (const name of topics.flatMap((topic) => topic.split(TOPIC_SEPARATOR).map(oneLine)).filter(Boolean)) {
    if (kept.has(topicSlug(name))) continue;
    const fits = kept.size < LIMITS.topicCount && !isLongerThan(name, LIMITS.topic) && !/^\.+$/.test(topicSlug(name));
    if (fits) kept.set(topicSlug(name), name);
    else leftOut.push(quote(name));
  }
  const limits = `An article has ${LIMITS.topicCount} topics of up to ${LIMITS.topic} characters`;
  if (leftOut.length) warnings.push(`${limits}, so these were left out: ${leftOut.join(', ')}.`);
  return [...kept.values()];
}

export function authorOf({ author = '' }: Post): string | undefined {
  return shorten(oneLine(author).toWellFormed(), MAX_NAME_LENGTH - 1).replace(/^\.+$/, '') || undefined;
}

/** With the body as the file has it, and no cover yet. */
export function contentOf(post: Post, slug: string, warnings: string[]): Content {
  return changeContent(EMPTY_CONTENT, {
    title: titleOf(post, warnings),
    slug,
    summary: cutTo(LIMITS.summary, 'summary', post.summary, warnings),
    topics: topicsOf(post, warnings),
    body: post.body,
  });
}
