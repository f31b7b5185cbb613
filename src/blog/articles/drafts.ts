import { madeBy, type Operator, type Writer } from '../../audit/actor.ts';
import { type Change, change } from '../../audit/change.ts';
import { Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { formatCount } from '../../base/text.ts';
import type { Blog } from '../blog.ts';
import { getOrigins } from '../images/origins.ts';
import type { Facts } from '../markdown/facts.ts';
import { cautionsAbout, obstaclesTo } from '../publishing/readiness.ts';
import { supersedeForNewRevision } from '../publishing/superseding.ts';
import { indexArticle } from '../search/index-queries.ts';
import type { Jobs } from '../worker/jobs.ts';
import { offloadFor } from '../worker/pool.ts';
import {
  type Article,
  type ArticleWithApproval,
  getArticle,
  type Revision,
  requireRevision,
  requireWritableArticle,
} from './articles.ts';
import { bytesOf, type Content, changeContent, EMPTY_CONTENT, imagesOf, isSameContent } from './content.ts';
import { insertArticle, updateArticleRow } from './queries/articles.ts';
import { findUsedKey, insertUsedKey } from './queries/idempotency-keys.ts';
import { insertRevision } from './queries/revisions.ts';
import { deriveSlug } from './slugs.ts';
import type { Edit } from './text/edits.ts';
import { topicSlug } from './topics.ts';

/** Below this, losing most of a body is an ordinary rewrite. */
const SUBSTANTIAL_BODY = 500;
const BYTES_OF_A_ROW = 40;

export interface Saved {
  article: ArticleWithApproval;
  revision: Revision;
  warnings: string[];
}

export async function createArticle(
  blog: Blog,
  writer: Writer,
  input: Partial<Content> & Pick<Content, 'title' | 'body'> & { idempotency_key?: string },
): Promise<Saved> {
  const origins = await getOrigins(blog);
  const given = changeContent(EMPTY_CONTENT, input, origins);
  const key = input.idempotency_key && { admin_id: writer.adminId, key_hash: sha256(input.idempotency_key) };
  const input_hash = key ? sha256(JSON.stringify(given)) : '';
  const content = { ...given, slug: given.slug || (await deriveSlug(blog, given.title)) };
  const examined = await offloadFor(writer, 'examine', content, origins);

  const id = await change(blog, writer, async (current) => {
    const { tx } = current;
    const used = key && (await findUsedKey(tx, key));
    if (used && used.input_hash !== input_hash) {
      throw new Refusal(
        `This idempotency_key created article ${used.article_id} with other content. Update that article, or use a new key.`,
        'conflict',
      );
    }
    if (used) return used.article_id;

    const id = await insertArticle(tx, { author_id: writer.adminId });
    const bytes = await addRevision(current, writer, { id, number: 1, content, examined });
    if (key) await insertUsedKey(tx, { ...key, input_hash, article_id: id });
    await current.record('article.create', { article_id: id, revision: 1, bytes });
    return id;
  });
  return describe(blog, id, { number: 1, facts: examined.facts });
}

async function requireNewest(blog: Blog, id: number, number: number): Promise<Article> {
  const article = await requireWritableArticle(blog, id);
  const newest = article.newest_revision;
  if (number === newest) return article;
  throw new Refusal(
    `The current revision of article ${id} is ${newest}, not ${number}. Nothing was saved. Read revision ${newest}, and make your change on top of it.`,
    'conflict',
  );
}

export async function updateArticle(
  blog: Blog,
  writer: Writer,
  input: Partial<Content> & { id: number; base_revision: number; edits?: Edit[] },
): Promise<Saved> {
  const { id, base_revision, edits, ...fields } = input;
  if (edits && fields.body !== undefined) throw new Refusal('Send either body or edits, not both.');
  if (!edits && Object.values(fields).every((value) => value === undefined)) {
    throw new Refusal('Nothing to change. Send edits, or at least one field.');
  }

  const base = await requireRevision(blog, await requireNewest(blog, id, base_revision));
  const origins = await getOrigins(blog);
  const content = changeContent(
    base,
    edits ? { ...fields, body: await offloadFor(writer, 'applyEdits', base.body, edits) } : fields,
    origins,
  );
  const examined = await offloadFor(writer, 'examine', content, origins);
  if (isSameContent(base, content)) {
    return describe(blog, id, { number: base_revision, facts: examined.facts }, [
      'Nothing changed, so no revision was added.',
    ]);
  }

  const number = base_revision + 1;
  await change(blog, writer, (current) => saveOnTop(current, writer, { id, number, content, examined }));
  const [before, after] = [base.body.length, content.body.length];
  const shrank = `The body went from ${formatCount(before)} to ${formatCount(after)} characters. If you sent only a part of it, revision ${base_revision} still has the whole text.`;
  return describe(
    blog,
    id,
    { number, facts: examined.facts },
    before >= SUBSTANTIAL_BODY && after < before / 2 ? [shrank] : [],
  );
}

export interface NextRevision {
  id: number;
  number: number;
  content: Content;
  examined: ReturnType<Jobs['examine']>;
}

export async function saveOnTop(current: Change, writer: Writer, next: NextRevision): Promise<void> {
  const { id, number } = next;
  // Checked here too, since examining took time, and held no lock.
  await requireNewest(current.tx, id, number - 1);
  const bytes = await addRevision(current, writer, next);
  await updateArticleRow(current.tx, id, { newest_revision: number });
  await supersedeForNewRevision(current, id);
  await current.record('article.update', { article_id: id, revision: number, bytes });
}

/** A topic or an image is stored again in a row of its own, and in two indexes. */
function bytesOfRows(keys: string[]): number {
  return keys.reduce((sum, key) => sum + 3 * (Buffer.byteLength(key) + BYTES_OF_A_ROW), 0);
}

/** Gives about how many bytes it has stored. */
export async function addRevision(
  { tx, at }: Change,
  writer: Writer | Operator,
  { id, number, content, examined }: NextRevision,
): Promise<number> {
  const topics = content.topics.map((name) => ({ name, slug: topicSlug(name) }));
  const imageIds = imagesOf(content, examined.facts).flatMap((image) => (image.kind === 'own' ? image.id : []));
  await insertRevision(tx, { article_id: id, number, ...madeBy(writer), created_at: at, content, topics, imageIds });
  const bytesForSearch = await indexArticle(tx, id, examined);
  return bytesOf(content) + bytesOfRows([...topics.map(({ name, slug }) => name + slug), ...imageIds]) + bytesForSearch;
}

/** The article as of the revision that was saved, even if another has followed: its caller has not seen that one. */
async function describe(
  blog: Blog,
  id: number,
  { number, facts }: { number: number; facts: Facts },
  warnings: string[] = [],
): Promise<Saved> {
  const article = await getArticle(blog, id);
  const revision = await requireRevision(blog, article, number);
  return {
    article,
    revision,
    warnings: [...warnings, ...(await obstaclesTo(blog, revision)), ...(await cautionsAbout(blog, revision, facts))],
  };
}
