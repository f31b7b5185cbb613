import type { ArticleKind } from '../db/tables/articles.ts';
import { topicSlug } from './articles/topic-names.ts';

export interface Addressed {
  kind: ArticleKind;
  slug: string;
}

const live = ({ kind, slug }: Addressed): string => `/${kind === 'page' ? 'pages' : 'articles'}/${slug}`;

export const paths = {
  feed: '/feed.xml',
  live,
  topic: (name: string): string => `/topics/${encodeURIComponent(topicSlug(name))}`,
  author: (slug: string): string => `/authors/${encodeURIComponent(slug)}`,
  markdown: (article: Addressed): string => `${live(article)}.md`,
  card: (article: Addressed): string => `${live(article)}/card.png`,
  upload: (secret: string): string => `/uploads/${secret}`,
  sharedPreview: (secret: string): string => `/previews/${secret}`,
  newArticle: (kind: ArticleKind): string => `/admin/articles/new${kind === 'page' ? '?kind=page' : ''}`,
  editor: (id: number): string => `/admin/articles/${id}`,
  fix: (id: number): string => `/admin/articles/${id}/live`,
  correction: (id: number): string => `/admin/articles/${id}/correct`,
  revision: (id: number, number: number): string => `/admin/articles/${id}/revisions/${number}`,
};

/** The public addresses that are always there. */
export const FIXED_PATHS = [
  '/search',
  '/topics',
  '/authors',
  '/look.css',
  '/icon.png',
  '/icon.svg',
  '/favicon.ico',
  '/card.png',
  paths.feed,
  '/sitemap.xml',
  '/robots.txt',
  '/llms.txt',
];

/** The slug in the path of an article or a page, of its Markdown, or of its share card. */
export function slugInPath(path: string): string | undefined {
  return /^\/(?:articles|pages)\/([^/]+?)(?:\.md|\/card\.png)?$/.exec(path)?.[1];
}
