import { type Selectable, sql } from 'kysely';
import type { Store } from '../../db/store.ts';
import type { Tables } from '../../db/tables.ts';

type Row = Selectable<Tables['renderings']>;
type Key = Pick<Row, 'article_id' | 'revision'>;

export type PackedRendering = Omit<Row, keyof Key | 'version'>;

export function findRendering(
  { db }: Store,
  key: Key & { version?: number },
): Promise<Pick<Row, 'lead' | 'output'> | undefined> {
  return db
    .selectFrom('renderings')
    .select(['lead', 'output'])
    .where((eb) => eb.and(key))
    .executeTakeFirst();
}

/** A revision has one rendering. That of a newer renderer takes its place. */
export async function saveRendering(store: Store, rendering: Row): Promise<void> {
  await store.db
    .insertInto('renderings')
    .values(rendering)
    .onConflict((conflict) => conflict.columns(['article_id', 'revision']).doUpdateSet(rendering))
    .execute();
}

/** Those of an article's revisions that are neither live nor scheduled. */
export async function deleteUnusedRenderings({ db }: Store, articleId: number): Promise<void> {
  const isUsed = sql<boolean>`exists (
    select 1 from articles a
    where a.id = renderings.article_id and renderings.revision in (a.live_revision, a.scheduled_revision))`;
  await db
    .deleteFrom('renderings')
    .where('article_id', '=', articleId)
    .where((eb) => eb.not(isUsed))
    .execute();
}

/** Live and scheduled revisions that this renderer has not rendered. */
export function findUnrendered({ db }: Store, version: number): Promise<Key[]> {
  return db
    .selectFrom('articles as a')
    .innerJoin('revisions as r', (join) =>
      join
        .onRef('r.article_id', '=', 'a.id')
        .on((eb) => eb('r.number', 'in', [eb.ref('a.live_revision'), eb.ref('a.scheduled_revision')])),
    )
    .leftJoin('renderings as g', (join) =>
      join.onRef('g.article_id', '=', 'a.id').onRef('g.revision', '=', 'r.number').on('g.version', '=', version),
    )
    .select(['r.article_id', 'r.number as revision'])
    .where('g.version', 'is', null)
    .execute();
}
