import type { Actor, Person } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { lineText } from '../../base/fields.ts';
import { isText, itemsOf, type Page, readPage } from '../../base/paging.ts';
import { checkField, Refusal } from '../../base/refusal.ts';
import type { Blog } from '../blog.ts';
import { LIMITS } from '../limits.ts';
import { askToPublish } from '../publishing/asking.ts';
import { needsOthers } from '../publishing/route-queries.ts';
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

/**
 * Adds a revision to each article that has the topic. Readers see each one only once it is published. Where the route
 * needs others for that, this asks them for each one that differs from the live revision in nothing else, and gives
 * how many it asked for.
 */
export async function renameTopic(blog: Blog, person: Person, from: string, to: string): Promise<number> {
  authorize(person, 'articles.edit_by_hand');
  const [name = ''] = await checkField('to', () => cleanTopics([to]));
  if (!topicSlug(from)) return 0;
  const needsRequests = await needsOthers(blog, person);
  let requestCount = 0;

  async function renameIn(id: number): Promise<void> {
    const { newest_revision, live_revision, topics } = await requireArticle(blog, id);
    const renamed = topics.map((topic) => (topicSlug(topic) === topicSlug(from) ? name : topic));
    const { revision } = await updateArticle(blog, person, { id, base_revision: newest_revision, topics: renamed });
    const changesOnlyLiveTopic = live_revision === newest_revision && revision.number > newest_revision;
    if (!needsRequests || !changesOnlyLiveTopic) return;
    await askToPublish(blog, person, { id, revision: revision.number, note: `${from} → ${name}` });
    requestCount++;
  }

  const articles = itemsOf((cursor) => listArticles(blog, person, { topic: from, cursor, limit: 100 }));
  for await (const { id } of articles) {
    // Once more if someone saved that article just then, such as the other half of a double click.
    await renameIn(id).catch((error) => {
      if (error instanceof Refusal && error.kind === 'conflict') return renameIn(id);
      throw error;
    });
  }
  return requestCount;
}
