import { topicSlug } from './articles/topic-names.ts';

export const paths = {
  feed: '/feed.xml',
  article: (slug: string): string => `/articles/${slug}`,
  topic: (name: string): string => `/topics/${encodeURIComponent(topicSlug(name))}`,
  author: (name: string): string => `/authors/${encodeURIComponent(topicSlug(name))}`,
  markdown: (slug: string): string => `/articles/${slug}.md`,
  card: (slug: string): string => `/articles/${slug}/card.png`,
  upload: (secret: string): string => `/uploads/${secret}`,
  sharedPreview: (secret: string): string => `/previews/${secret}`,
  editor: (id: number): string => `/admin/articles/${id}`,
  correction: (id: number): string => `/admin/articles/${id}/correct`,
  revision: (id: number, number: number): string => `/admin/articles/${id}/revisions/${number}`,
};
