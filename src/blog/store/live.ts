// Every query behind a public page is in this file, and each starts from `liveRevisions`.
import type { NotNull } from 'kysely';
import { type Content, withTopicList } from './revisions.ts';
import type { Store } from './store.ts';
import type { Instant } from './tables.ts';

export interface LiveArticle extends Content {
  id: number;
  author_name: string;
  published_at: Instant;
}

export type LiveHeading = Omit<LiveArticle, 'body'>;

function liveRevisions({ db }: Store) {
  return db
    .selectFrom('articles as a')
    .innerJoin('revisions as r', (join) =>
      join.onRef('r.article_id', '=', 'a.id').onRef('r.number', '=', 'a.live_revision'),
    )
    .where('a.live_revision', 'is not', null);
}

function liveHeadings(store: Store) {
  return liveRevisions(store)
    .innerJoin('user as u', 'u.id', 'a.author_id')
    .select(['a.id', 'a.published_at', 'u.name as author_name'])
    .select(['r.title', 'r.slug', 'r.summary', 'r.topics', 'r.cover_image'])
    .$narrowType<{ published_at: NotNull }>();
}

/** Finds an article by its present slug or by an earlier one. */
export async function findLiveArticle(store: Store, slug: string): Promise<LiveArticle | undefined> {
  const row = await liveHeadings(store)
    .innerJoin('slugs as s', 's.article_id', 'a.id')
    .select('r.body')
    .where('s.slug', '=', slug)
    .executeTakeFirst();
  return row && withTopicList(row);
}

export async function findLiveHeadings(
  store: Store,
  { topicSlug, offset, limit }: { topicSlug?: string; offset: number; limit: number },
): Promise<LiveHeading[]> {
  const all = liveHeadings(store).orderBy('a.published_at', 'desc').orderBy('a.id', 'desc').limit(limit).offset(offset);
  const query =
    topicSlug === undefined
      ? all
      : all
          .innerJoin('revision_topics as t', (join) =>
            join.onRef('t.article_id', '=', 'a.id').onRef('t.revision', '=', 'r.number'),
          )
          .where('t.slug', '=', topicSlug);
  return (await query.execute()).map(withTopicList);
}

export async function isImageLive(store: Store, imageId: string): Promise<boolean> {
  const shown = await liveRevisions(store)
    .innerJoin('revision_images as i', (join) =>
      join.onRef('i.article_id', '=', 'a.id').onRef('i.revision', '=', 'r.number'),
    )
    .select('a.id')
    .where('i.image_id', '=', imageId)
    .limit(1)
    .executeTakeFirst();
  return shown !== undefined;
}
