import type { Actor, Person } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { lineText } from '../../base/fields.ts';
import { isText, itemsOf, type Page, readPage } from '../../base/paging.ts';
import { checkField, Refusal } from '../../base/refusal.ts';
import type { Blog } from '../blog.ts';
import { LIMITS } from '../limits.ts';
import { listArticles } from './articles.ts';
import { updateArticle } from './drafts.ts';
import { requireArticle } from './queries/articles.ts';
import { findTopics, type TopicUse } from './queries/topics.ts';
import { cleanTopics, topicSlug } from './topic-names.ts';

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

/** Adds a revision to each article that has the topic. Readers see each one only once a person publishes it. */
export async function renameTopic(blog: Blog, person: Person, from: string, to: string): Promise<void> {
  authorize(person, 'articles.edit_by_hand');
  const [name = ''] = await checkField('to', () => cleanTopics([to]));
  if (!topicSlug(from)) return;

  async function renameIn(id: number): Promise<void> {
    const { newest_revision, topics } = await requireArticle(blog, id);
    const renamed = topics.map((topic) => (topicSlug(topic) === topicSlug(from) ? name : topic));
    await updateArticle(blog, person, { id, base_revision: newest_revision, topics: renamed });
  }

  const articles = itemsOf((cursor) => listArticles(blog, person, { topic: from, cursor, limit: 100 }));
  for await (const { id } of articles) {
    // Once more if someone saved that article just then, such as the other half of a double click.
    await renameIn(id).catch((error) => {
      if (error instanceof Refusal && error.kind === 'conflict') return renameIn(id);
      throw error;
    });
  }
}
