import { LIMITS, lineText, requiredLine } from '../../base/fields.ts';
import { isText, type Page, readPage } from '../../base/paging.ts';
import { Refusal } from '../../base/refusal.ts';
import { fold, oneLine, quote } from '../../base/text.ts';
import type { Blog } from '../blog.ts';
import { findTopics, type TopicUse } from './queries/topics.ts';

/** What separates topics in a form. */
export const TOPIC_SEPARATOR = /[,，、]/;

/** A topic's identity and its place in a URL. Punctuation stays, so that C, C++ and C# are three topics. */
export function topicSlug(name: string): string {
  return fold(oneLine(name)).replace(/[\s/\\%]+/g, '-');
}

/** Keeps the first spelling of each topic, in order. */
export function cleanTopics(names: string[]): string[] {
  if (names.length > LIMITS.topicCount) {
    throw new Refusal(`An article may have at most ${LIMITS.topicCount} topics. Drop some.`, 'too_large');
  }
  const bySlug = new Map<string, string>();
  for (const given of names) {
    const name = requiredLine('topic', given, LIMITS.topic);
    const slug = topicSlug(name);
    if (TOPIC_SEPARATOR.test(name)) throw new Refusal(`The topic ${quote(name)} holds a comma. Give each topic apart.`);
    if (/^\.+$/.test(slug)) throw new Refusal(`The topic ${quote(name)} is only dots. Use a word.`);
    if (!bySlug.has(slug)) bySlug.set(slug, name);
  }
  return [...bySlug.values()];
}

export function listTopics(blog: Blog, cursor?: string): Promise<Page<TopicUse>> {
  return readPage({
    name: 'topics',
    isKey: isText,
    keyOf: ({ slug }) => slug,
    cursor,
    size: 100,
    find: (after, limit) => findTopics(blog, { after, limit }),
  });
}

/** The topics that start with what has been typed. */
export async function findTopicNames(blog: Blog, typed: string): Promise<string[]> {
  const start = topicSlug(lineText('topic', typed, LIMITS.query));
  return (await findTopics(blog, { startsWith: start, limit: 101 })).map(({ name }) => name);
}
