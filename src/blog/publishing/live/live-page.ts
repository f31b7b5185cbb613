import type { LiveArticle, Range } from './live-queries.ts';

const PAGE_SIZE = 20;

export interface LivePage {
  articles: (LiveArticle & { snippet?: string })[];
  number: number;
  hasMore: boolean;
}

export async function readLivePage(number: number, find: (range: Range) => Promise<LiveArticle[]>): Promise<LivePage> {
  const found = await find({ offset: (number - 1) * PAGE_SIZE, limit: PAGE_SIZE + 1 });
  return { articles: found.slice(0, PAGE_SIZE), number, hasMore: found.length > PAGE_SIZE };
}
