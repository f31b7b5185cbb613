import { requiredLine } from '../../base/fields.ts';
import { Refusal } from '../../base/refusal.ts';
import { fold, oneLine, quote } from '../../base/text.ts';
import { LIMITS } from '../limits.ts';

/** What separates topics in a form. */
export const TOPIC_SEPARATOR = /[,，、]/;

/** A topic's identity and its place in a URL. Punctuation stays, so that C, C++ and C# are three topics. */
export function topicSlug(name: string): string {
  return fold(oneLine(name)).replace(/[\s/\\%]+/g, '-');
}

/** Keeps the first spelling of each topic, in order. */
export function cleanTopics(names: string[]): string[] {
  if (names.length > LIMITS.topicCount) {
    throw new Refusal('article.too_many_topics', { count: LIMITS.topicCount }, 'too_large');
  }
  const bySlug = new Map<string, string>();
  for (const given of names) {
    const name = requiredLine('topic', given, LIMITS.topic);
    const slug = topicSlug(name);
    if (TOPIC_SEPARATOR.test(name)) throw new Refusal('topic.comma', { name: quote(name) });
    if (/^\.+$/.test(slug)) throw new Refusal('topic.only_dots', { name: quote(name) });
    if (!bySlug.has(slug)) bySlug.set(slug, name);
  }
  return [...bySlug.values()];
}

/** Where the list has both topics, they become one. */
export function withTopicRenamed(topics: string[], from: string, to: string): string[] {
  return cleanTopics(topics.map((topic) => (topicSlug(topic) === topicSlug(from) ? to : topic)));
}
