import { isDeepStrictEqual } from 'node:util';
import { findInvisibles } from '../../../base/invisible.ts';
import type { Content } from '../../articles/content.ts';
import { commonestOfEach } from './word-groups.ts';

/** Without `from` a topic is added, and without `to` one is removed. */
interface TopicChange {
  from?: string;
  to?: string;
}

export interface TopicGroup<Text> extends TopicChange {
  texts: Text[];
}

type Compared = Record<'before' | 'after', Pick<Content, 'topics'>>;

function changed(topics: string[], { from, to }: TopicChange): string[] {
  const all = from === undefined ? [...topics, to] : topics.map((topic) => (topic === from ? to : topic));
  return [...new Set(all)].filter((topic) => topic !== undefined);
}

function explains(changes: TopicChange[], { before, after }: Compared): boolean {
  return isDeepStrictEqual(changes.reduce(changed, before.topics), after.topics);
}

/** Each topic that has gone, with the one that has come in its turn. */
function ownChangesOf({ before, after }: Compared): TopicChange[] {
  const gone = before.topics.filter((topic) => !after.topics.includes(topic));
  const come = after.topics.filter((topic) => !before.topics.includes(topic));
  return Array.from({ length: Math.max(gone.length, come.length) }, (_, index) => ({
    from: gone[index],
    to: come[index],
  }));
}

/** Where the new name was there already, a merge looks like a removal, so the name comes from other texts or the title. */
function changesOf(text: Compared, renamings: TopicChange[], title: string): TopicChange[] {
  const own = ownChangesOf(text);
  const titled = text.after.topics.find((topic) => title.endsWith(` → ${topic}`));
  const known = own.map(({ from, to }) => renamings.find((other) => other.from === from) ?? { from, to: to ?? titled });
  const changes = [known, own].find((candidates) => explains(candidates, text)) ?? [];
  return changes.every(({ from, to }) => findInvisibles(`${from} ${to}`).next().done) ? changes : [];
}

/** A text is in groups only if their changes give exactly its new topics. */
export function groupTopics<Text extends Compared>(texts: Text[], title = ''): TopicGroup<Text>[] {
  const affected = texts.filter(({ before, after }) => !isDeepStrictEqual(before.topics, after.topics));
  const renamings = affected
    .map(ownChangesOf)
    .filter((own) => own.every(({ from, to }) => from && to))
    .flat();
  const all = new Map<string, TopicGroup<Text>>();
  const counts = new Map<Text, number>();
  for (const text of affected) {
    const changes = changesOf(text, renamings, title);
    counts.set(text, changes.length);
    for (const change of changes) {
      const key = JSON.stringify([change.from, change.to]);
      const group = all.get(key) ?? { ...change, texts: [] };
      all.set(key, group);
      group.texts.push(text);
    }
  }
  let groups = commonestOfEach([...all.values()].sort((a, b) => b.texts.length - a.texts.length));
  // A text with a change that is in no group is shown whole, which can leave another change alone of its kind.
  for (;;) {
    groups = groups.filter((group) => group.texts.length > 1);
    const grouped = new Map<Text, number>();
    for (const text of groups.flatMap((group) => group.texts)) grouped.set(text, (grouped.get(text) ?? 0) + 1);
    const isExplained = (text: Text): boolean => grouped.get(text) === counts.get(text);
    if ([...grouped.keys()].every(isExplained)) return groups;
    groups = groups.map((group) => ({ ...group, texts: group.texts.filter(isExplained) }));
  }
}
