import { sql } from 'kysely';
import { Refusal } from '../../../base/refusal.ts';
import type { Instant } from '../../../base/time.ts';
import { compiledOnce } from '../../../db/compiled.ts';
import type { Store } from '../../../db/store.ts';
import type { Tables } from '../../../db/tables.ts';
import type { LinkPreview } from '../link-previews.ts';

/** Everything that an author writes. */
export interface Content {
  title: string;
  slug: string;
  summary: string;
  topics: string[];
  cover_image: string | null;
  body: string;
}

/** Where a revision came from, as the table describes it. */
export type Lineage = Pick<Tables['revisions'], 'based_on' | 'fix_of'>;

export interface Revision extends Content, Lineage {
  article_id: number;
  number: number;
  admin_id: string | null;
  admin_name: string;
  admin_email: string | null;
  token_name: string | null;
  created_at: Instant;
  link_previews: LinkPreview[];
}

/** As a list has it. */
export type RevisionHeading = Omit<Revision, 'body' | 'link_previews'>;

export interface NewRevision extends Partial<Lineage> {
  article_id: number;
  number: number;
  admin_id: string | null;
  token_id: number | null;
  created_at: Instant;
  content: Content;
  topics: { slug: string; name: string }[];
  link_previews: LinkPreview[];
  imageIds: string[];
}

export function withTopicList<Row extends { topics: string }>(row: Row): Omit<Row, 'topics'> & { topics: string[] } {
  return { ...row, topics: JSON.parse(row.topics) };
}

function selectRevisions({ db }: Store, articleId: number) {
  return db
    .selectFrom('revisions as r')
    .leftJoin('user as u', 'u.id', 'r.admin_id')
    .leftJoin('tokens as t', 't.id', 'r.token_id')
    .select(['r.article_id', 'r.number', 'r.title', 'r.slug', 'r.summary', 'r.topics', 'r.cover_image', 'r.created_at'])
    .select(['r.admin_id', 'r.based_on', 'r.fix_of'])
    .select([
      sql<string>`coalesce(u.name, 'ringi import')`.as('admin_name'),
      'u.email as admin_email',
      't.name as token_name',
    ])
    .where('r.article_id', '=', articleId);
}

const findRevisionRow = compiledOnce((store, articleId: number, number: number) =>
  selectRevisions(store, articleId).select(['r.body', 'r.link_previews']).where('r.number', '=', number),
);

async function findRevision(store: Store, articleId: number, number: number): Promise<Revision | undefined> {
  const row = await findRevisionRow(store, articleId, number);
  return row && { ...withTopicList(row), link_previews: JSON.parse(row.link_previews) };
}

/** None for a revision that does not exist. */
export async function findLinkPreviews({ db }: Store, articleId: number, number: number): Promise<LinkPreview[]> {
  const row = await db
    .selectFrom('revisions')
    .select('link_previews')
    .where('article_id', '=', articleId)
    .where('number', '=', number)
    .executeTakeFirst();
  return JSON.parse(row?.link_previews ?? '[]');
}

export async function findRevisions(
  store: Store,
  articleId: number,
  { before, limit }: { before?: number; limit: number },
): Promise<RevisionHeading[]> {
  let query = selectRevisions(store, articleId).orderBy('r.number', 'desc').limit(limit);
  if (before !== undefined) query = query.where('r.number', '<', before);
  return (await query.execute()).map(withTopicList);
}

/** There is no query that changes a revision. */
export async function insertRevision({ db }: Store, revision: NewRevision): Promise<void> {
  const { content, topics, link_previews, imageIds, ...origin } = revision;
  await db
    .insertInto('revisions')
    .values({
      ...origin,
      ...content,
      topics: JSON.stringify(content.topics),
      link_previews: JSON.stringify(link_previews),
    })
    .execute();
  const key = { article_id: origin.article_id, revision: origin.number };
  if (topics.length) {
    await db
      .insertInto('revision_topics')
      .values(topics.map((topic) => ({ ...key, ...topic })))
      .execute();
  }
  if (imageIds.length) {
    await db
      .insertInto('revision_images')
      .values(imageIds.map((image_id) => ({ ...key, image_id })))
      .execute();
  }
}

export async function requireRevision(
  store: Store,
  article: { id: number; newest_revision: number },
  number = article.newest_revision,
): Promise<Revision> {
  const revision = await findRevision(store, article.id, number);
  if (!revision) {
    throw new Refusal('revision.missing', { id: article.id, number, newest: article.newest_revision }, 'not_found');
  }
  return revision;
}
