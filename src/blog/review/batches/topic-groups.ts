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

function explains(change: TopicChange, { before, after }: Compared): boolean {
  return isDeepStrictEqual(changed(before.topics, change), after.topics);
}

function ownChangeOf({ before, after }: Compared): TopicChange {
  return {
    from: before.topics.find((topic) => !after.topics.includes(topic)),
    to: after.topics.find((topic) => !before.topics.includes(topic)),
  };
}

/**
 * A text is in a group only if that one change gives exactly its new topics. Where the new name was there already, a
 * merge looks like a removal, so the name comes from the other texts or from the request's title.
 */
export function groupTopics<Text extends Compared>(texts: Text[], title = ''): TopicGroup<Text>[] {
  const affected = texts.filter(({ before, after }) => !isDeepStrictEqual(before.topics, after.topics));
  const renamings = affected.map(ownChangeOf).filter(({ from, to }) => from && to);
  const groups = new Map<string, TopicGroup<Text>>();
  for (const text of affected) {
    const own = ownChangeOf(text);
    const titled = { from: own.from, to: text.after.topics.find((topic) => title.endsWith(` → ${topic}`)) };
    const merges = own.from && !own.to ? [...renamings.filter(({ from }) => from === own.from), titled] : [];
    const change = [...merges, own].find((candidate) => explains(candidate, text));
    if (!change || !findInvisibles(`${change.from} ${change.to}`).next().done) continue;
    const key = JSON.stringify([change.from, change.to]);
    const group = groups.get(key) ?? { ...change, texts: [] };
    groups.set(key, group);
    group.texts.push(text);
  }
  const repeated = [...groups.values()].filter((group) => group.texts.length > 1);
  return commonestOfEach(repeated.sort((a, b) => b.texts.length - a.texts.length));
}
