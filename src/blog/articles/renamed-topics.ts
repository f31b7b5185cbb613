// A topic has no row of its own, so where its old address leads is kept in a setting.
import { findSetting, saveSetting } from '../../db/setting-queries.ts';
import type { Store } from '../../db/store.ts';
import { findLiveArticles } from '../publishing/live/live-queries.ts';
import { topicSlug } from './topic-names.ts';

/** The topics of an article's live text, before and after another went live. */
export type TopicChange = Record<'before' | 'after', string[]>;

/** From each old slug to the present one. */
async function findRenamings(store: Store): Promise<Map<string, string>> {
  return new Map(JSON.parse((await findSetting(store, 'renamed_topics')) ?? '[]'));
}

async function hasLiveArticles(store: Store, slug: string): Promise<boolean> {
  return (await findLiveArticles(store, { topicSlug: slug, offset: 0, limit: 1 })).length > 0;
}

/** The slug of the page that an address shows or leads to. Nothing if readers would find no page. */
export async function findTopicPage(store: Store, slug: string): Promise<string | undefined> {
  if (await hasLiveArticles(store, slug)) return slug;
  const renamed = (await findRenamings(store)).get(slug);
  return renamed !== undefined && (await hasLiveArticles(store, renamed)) ? renamed : undefined;
}

/** The one topic that all of these articles have now, and that is new to at least one of them. */
function successorIn(changes: TopicChange[]): string | undefined {
  const gained = new Set(changes.flatMap(({ before, after }) => after.filter((slug) => !before.includes(slug))));
  const [successor, ...others] = [...gained].filter((slug) => changes.every(({ after }) => after.includes(slug)));
  return others.length ? undefined : successor;
}

/** For texts that have gone live together. A topic that they have left empty leads to the one that took its place. */
export async function followRenamedTopics(tx: Store, given: TopicChange[]): Promise<void> {
  const changes = given.map(({ before, after }) => ({ before: before.map(topicSlug), after: after.map(topicSlug) }));
  const dropped = new Set(changes.flatMap(({ before, after }) => before.filter((slug) => !after.includes(slug))));
  if (!dropped.size) return;
  const renamings = await findRenamings(tx);
  for (const old of dropped) {
    const successor = successorIn(changes.filter(({ before }) => before.includes(old)));
    if (successor === undefined || (await hasLiveArticles(tx, old))) continue;
    for (const [older, target] of renamings) if (target === old) renamings.set(older, successor);
    renamings.set(old, successor).delete(successor);
  }
  await saveSetting(tx, 'renamed_topics', JSON.stringify([...renamings]));
}
