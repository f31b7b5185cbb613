import type { Language } from '../../../base/message.ts';
import { counted } from '../../../base/text.ts';
import type { SiteSettings } from '../../settings/site.ts';

const ENGLISH = {
  articles: 'Articles',
  topics: 'Topics',
  authors: 'Authors',
  menu: 'Menu',
  skip: 'Skip to the content',
  pinned: 'Pinned',
  latest: 'Latest',
  related: 'Read next',
  share: 'Share',
  writtenBy: 'Written by',
  search: 'Search',
  contents: 'Contents',
  pages: 'Pages',
  newer: '← Newer',
  older: 'Older →',
  previous: '← Previous',
  next: 'Next →',
  updated: 'Updated',
  feed: 'Feed',
  markdown: 'Read as Markdown',
  allArticles: 'See all articles',
  nothingYet: 'Nothing has been published yet.',
  notFound: 'Not found',
  noSuchPage: 'There is no page at this address.',
  searchHint: 'Type one or more words. Case and width do not matter.',
  noMatch: (query: string) => `No article has “${query}”.`,
  resultsFor: (query: string) => `Results for “${query}”`,
  by: (name: string) => `Articles by ${name}`,
  about: (name: string) => `Articles on ${name}`,
  describeBlog: (name: string) => `The latest articles from ${name}.`,
  articleCount: (count: number) => counted(count, 'article'),
  page: (number: number) => `page ${number}`,
};

const JAPANESE: typeof ENGLISH = {
  articles: '記事一覧',
  topics: 'トピック',
  authors: '執筆者',
  menu: 'メニュー',
  skip: '本文へスキップ',
  pinned: 'ピックアップ',
  latest: '新着記事',
  related: 'あわせて読みたい',
  share: 'シェア',
  writtenBy: 'この記事を書いた人',
  search: '検索',
  contents: '目次',
  pages: 'ページ送り',
  newer: '← 新しい記事',
  older: '以前の記事 →',
  previous: '← 前へ',
  next: '次へ →',
  updated: '更新',
  feed: 'フィード',
  markdown: 'Markdown で読む',
  allArticles: '記事一覧へ',
  nothingYet: 'まだ記事がありません。',
  notFound: 'ページが見つかりません',
  noSuchPage: 'このアドレスにはページがありません。',
  searchHint: 'キーワードを入力してください。大文字と小文字、全角と半角は区別しません。',
  noMatch: (query) => `「${query}」を含む記事は見つかりませんでした。`,
  resultsFor: (query) => `「${query}」の検索結果`,
  by: (name) => `${name}の記事`,
  about: (name) => `${name}の記事`,
  describeBlog: (name) => `${name}の新着記事です。`,
  articleCount: (count) => `${count}件の記事`,
  page: (number) => `${number}ページ目`,
};

/** What the public site says in its own voice. */
export const WORDS: Record<Language, typeof ENGLISH> = { en: ENGLISH, ja: JAPANESE };

// Making one takes far longer than using it.
const formats = new Map<string, Intl.DateTimeFormat>();

export function formatDate(at: string, { language, timeZone }: SiteSettings): string {
  const key = `${language} ${timeZone}`;
  const format = formats.get(key) ?? new Intl.DateTimeFormat(language, { dateStyle: 'long', timeZone });
  formats.set(key, format);
  return format.format(new Date(at));
}

/** Its first letter or digit, or else whatever it starts with. */
export function initialOf(name: string): string {
  return (/[\p{L}\p{N}]\p{M}*/u.exec(name)?.[0] ?? [...name][0] ?? '').toUpperCase();
}
