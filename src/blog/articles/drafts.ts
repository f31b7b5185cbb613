import type { Writer } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import type { Message } from '../../base/message.ts';
import { message } from '../../base/message.ts';
import { Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { formatCount } from '../../base/text.ts';
import type { Blog } from '../blog.ts';
import { findOrigins } from '../images/host-queries.ts';
import type { Facts } from '../markdown/facts.ts';
import { cautionsAbout, obstaclesTo } from '../publishing/readiness.ts';
import { offloadFor } from '../worker/pool.ts';
import { addRevision, requireNewest, saveOnTop } from './add-revision.ts';
import { type ArticleKind, type ArticleWithApproval, getArticle, type Revision } from './articles.ts';
import { CONTENT_FIELDS, type Content, changeContent, EMPTY_CONTENT, isSameContent } from './content.ts';
import { insertArticle } from './queries/articles.ts';
import { findUsedKey, insertUsedKey } from './queries/idempotency-keys.ts';
import { requireRevision } from './queries/revisions.ts';
import { deriveSlug } from './slugs.ts';
import type { Edit } from './text/edits.ts';

/** Below this, losing most of a body is an ordinary rewrite. */
const SUBSTANTIAL_BODY = 500;

export interface SavedDraft {
  article: ArticleWithApproval;
  revision: Revision;
  /** What an update was made to. */
  base?: Revision;
  warnings: Message[];
}

export async function createArticle(
  blog: Blog,
  writer: Writer,
  input: Partial<Content> & Pick<Content, 'title' | 'body'> & { kind?: ArticleKind; idempotency_key?: string },
): Promise<SavedDraft> {
  authorize(writer, 'articles.write');
  const origins = await findOrigins(blog);
  const given = changeContent(EMPTY_CONTENT, input, origins);
  const key = input.idempotency_key && { admin_id: writer.adminId, key_hash: sha256(input.idempotency_key) };
  const input_hash = key ? sha256(JSON.stringify({ ...given, kind: input.kind === 'page' ? 'page' : undefined })) : '';
  const content = { ...given, slug: given.slug || (await deriveSlug(blog, given.title)) };
  const examined = await offloadFor(writer, 'examine', content, origins);

  const id = await change(blog, writer, async (current) => {
    const { tx } = current;
    const used = key && (await findUsedKey(tx, key));
    if (used && used.input_hash !== input_hash) {
      throw new Refusal('save.key_used', { id: used.article_id }, 'conflict');
    }
    if (used) return used.article_id;

    const id = await insertArticle(tx, { kind: input.kind, author_id: writer.adminId });
    const bytes = await addRevision(current, writer, { id, number: 1, content, examined });
    if (key) await insertUsedKey(tx, { ...key, input_hash, article_id: id });
    await current.record('article.create', { article_id: id, revision: 1, bytes });
    return id;
  });
  const saved = await describeSaved(blog, writer, id, { number: 1, facts: examined.facts });
  const hasUnchosenAddress = input.kind === 'page' && !given.slug;
  if (hasUnchosenAddress) saved.warnings.push(message('page.slug_derived', { slug: saved.revision.slug }));
  return saved;
}

export type Update = Partial<Content> & { id: number; base_revision: number; edits?: Edit[] };

/** The base with the update's fields and edits, and what its writer should hear of that. */
export async function applyUpdate(
  blog: Blog,
  writer: Writer,
  base: Revision,
  update: Update,
): Promise<{ content: Content; warnings: Message[] }> {
  authorize(writer, 'articles.write');
  const { edits } = update;
  if (edits && update.body !== undefined) throw new Refusal('save.body_and_edits', {});
  if (!edits && CONTENT_FIELDS.every((field) => update[field] === undefined)) throw new Refusal('save.empty', {});

  const { body = update.body, notes = [] } = edits ? await offloadFor(writer, 'applyEdits', base.body, edits) : {};
  const content = changeContent(base, { ...update, body }, await findOrigins(blog));
  const warnings = [...notes];
  const [before, after] = [base.body.length, content.body.length];
  if (before >= SUBSTANTIAL_BODY && after < before / 2)
    warnings.push(
      message('save.shrank', { before: formatCount(before), after: formatCount(after), number: base.number }),
    );
  if (isSameContent(base, content)) warnings.push(message('save.unchanged', {}));
  return { content, warnings };
}

export async function updateArticle(blog: Blog, writer: Writer, update: Update): Promise<SavedDraft> {
  authorize(writer, 'articles.write');
  const { id, base_revision } = update;
  const base = await requireRevision(blog, await requireNewest(blog, id, base_revision));
  const { content, warnings } = await applyUpdate(blog, writer, base, update);
  const examined = await offloadFor(writer, 'examine', content, await findOrigins(blog));
  const isChanged = !isSameContent(base, content);
  const number = isChanged ? base_revision + 1 : base_revision;
  if (isChanged) await change(blog, writer, (current) => saveOnTop(current, writer, { id, number, content, examined }));
  return { ...(await describeSaved(blog, writer, id, { number, facts: examined.facts }, warnings)), base };
}

/** The article as of the revision that was saved, even if another has followed: its caller has not seen that one. */
export async function describeSaved(
  blog: Blog,
  writer: Writer,
  id: number,
  { number, facts }: { number: number; facts: Facts },
  warnings: Message[] = [],
): Promise<SavedDraft> {
  const article = await getArticle(blog, writer, id);
  const revision = await requireRevision(blog, article, number);
  const unshown = article.kind === 'page' && revision.topics.length ? [message('page.has_topics', {})] : [];
  return {
    article,
    revision,
    warnings: [
      ...warnings,
      ...unshown,
      ...(await obstaclesTo(blog, revision)),
      ...(await cautionsAbout(blog, revision, facts)),
    ],
  };
}
