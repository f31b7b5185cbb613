import type { Operator, Writer } from '../../audit/actor.ts';
import { madeBy } from '../../audit/actor.ts';
import type { Change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Store } from '../../db/store.ts';
import { supersedeForNewRevision } from '../publishing/requests/request-queries.ts';
import { indexArticle } from '../search/index-queries.ts';
import type { Jobs } from '../worker/jobs.ts';
import { bytesOf, imagesOf } from './content.ts';
import { findInheritedPreviews } from './inherited-previews.ts';
import { type LinkPreview, pictureIdsOf, previewsFor } from './link-previews.ts';
import type { Article } from './queries/articles.ts';
import { requireWritableArticle, updateArticleRow } from './queries/articles.ts';
import type { Content, Lineage } from './queries/revisions.ts';
import { insertRevision } from './queries/revisions.ts';
import { topicSlug } from './topic-names.ts';

const ROW_OVERHEAD_BYTES = 40;

export interface NextRevision {
  id: number;
  number: number;
  content: Content;
  examined: ReturnType<Jobs['examine']>;
  /** Without them, its cards inherit those of earlier revisions. A token can give none. */
  link_previews?: LinkPreview[];
  lineage?: Lineage;
}

export async function requireNewest(store: Store, id: number, number: number): Promise<Article> {
  const article = await requireWritableArticle(store, id);
  const newest = article.newest_revision;
  if (number === newest) return article;
  throw new Refusal('save.stale', { id, newest, number }, 'conflict');
}

/** Makes it the article's newest, and leaves the pending requests alone. */
export async function saveAsNewest(current: Change, writer: Writer, next: NextRevision): Promise<void> {
  const { id, number, lineage } = next;
  // Checked here too, since examining took time, and held no lock.
  await requireNewest(current.tx, id, number - 1);
  const bytes = await addRevision(current, writer, next);
  await updateArticleRow(current.tx, id, { newest_revision: number });
  await current.record('article.update', { article_id: id, revision: number, based_on: lineage?.based_on, bytes });
}

/** An ordinary save, which also ends the requests to publish or delete the text before it. */
export async function saveOnTop(current: Change, writer: Writer, next: NextRevision): Promise<void> {
  await saveAsNewest(current, writer, next);
  await supersedeForNewRevision(current, next.id);
}

/** A topic or an image is stored again in a row of its own, and in two indexes. */
function bytesOfRows(keys: string[]): number {
  return keys.reduce((sum, key) => sum + 3 * (Buffer.byteLength(key) + ROW_OVERHEAD_BYTES), 0);
}

/** Gives about how many bytes it has stored. */
export async function addRevision(
  { tx, at }: Change,
  writer: Writer | Operator,
  { id, number, content, examined, link_previews: given, lineage }: NextRevision,
): Promise<number> {
  const topics = content.topics.map((name) => ({ name, slug: topicSlug(name) }));
  if (given && writer.kind !== 'operator') authorize(writer, 'articles.edit_by_hand');
  const { cards } = examined.facts;
  const base = lineage?.based_on ?? number - 1;
  const link_previews = previewsFor(cards, given ?? (await findInheritedPreviews(tx, { id, base }, cards)));
  const shownIds = imagesOf(content, examined.facts).flatMap((image) => (image.kind === 'own' ? image.id : []));
  const imageIds = [...new Set([...shownIds, ...pictureIdsOf(link_previews)])];
  const origin = { article_id: id, number, ...lineage, ...madeBy(writer), created_at: at };
  await insertRevision(tx, { ...origin, content, topics, link_previews, imageIds });
  const bytesForSearch = await indexArticle(tx, id, examined);
  const bytesOfPreviews = link_previews.length && Buffer.byteLength(JSON.stringify(link_previews));
  const rowKeys = [...topics.map(({ name, slug }) => name + slug), ...imageIds];
  return bytesOf(content) + bytesOfPreviews + bytesOfRows(rowKeys) + bytesForSearch;
}
