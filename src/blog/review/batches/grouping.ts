import type { Content } from '../../articles/content.ts';
import { groupTopics, type TopicGroup } from './topic-groups.ts';
import { groupWords, type WordedText, type WordGroup, withLines } from './word-groups.ts';

/** Both bodies are the public Markdown. */
export interface ComparedText extends WordedText {
  before: Content;
  after: Content;
}

export interface Grouping<Text> {
  words: WordGroup<Text>[];
  topics: TopicGroup<Text>[];
  /** Each old text with only the groups' changes made. Whatever still differs from the new text has to be shown whole. */
  withGroups: Map<Text, Content>;
}

export function groupChanges<Text extends ComparedText>(texts: Text[], title?: string): Grouping<Text> {
  const [words, topics] = [groupWords(texts), groupTopics(texts, title)];
  const groupedLines = new Set(words.flatMap(({ places }) => places.map(({ line }) => line)));
  const retopiced = new Set(topics.flatMap((group) => group.texts));
  const withGroups = texts.map((text): [Text, Content] => {
    const lines = text.plainLines.filter((line) => groupedLines.has(line));
    const { topics } = retopiced.has(text) ? text.after : text.before;
    return [text, { ...withLines(text.before, lines), topics }];
  });
  return { words, topics, withGroups: new Map(withGroups) };
}
