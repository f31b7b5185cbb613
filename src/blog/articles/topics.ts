import type { Actor } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { lineText } from '../../base/fields.ts';
import { isText, type Page, readPage } from '../../base/paging.ts';
import type { Blog } from '../blog.ts';
import { LIMITS } from '../limits.ts';
import { findTopics, type TopicUse } from './queries/topics.ts';
import { topicSlug } from './topic-names.ts';

export async function listTopics(blog: Blog, actor: Actor, cursor?: string): Promise<Page<TopicUse>> {
  authorize(actor, 'articles.read');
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
export async function suggestTopics(blog: Blog, actor: Actor, typed: string): Promise<string[]> {
  authorize(actor, 'articles.read');
  const start = topicSlug(lineText('topic', typed, LIMITS.query));
  return (await findTopics(blog, { startsWith: start, limit: 101 })).map(({ name }) => name);
}
