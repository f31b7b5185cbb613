import { Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { fold } from '../../base/text.ts';
import type { ImageSource } from '../markdown/images.ts';
import { supersedePending } from '../store/approvals.ts';
import { insertArticle, updateArticleRow } from '../store/articles.ts';
import { findUsedKey, insertUsedKey } from '../store/idempotency-keys.ts';
import { insertRevision } from '../store/revisions.ts';
import { indexArticle } from '../store/search.ts';
import { madeBy, type Writer } from './actor.ts';
import { type ArticleWithApproval, getArticle, requireRevision, requireWritableArticle } from './articles.ts';
import type { Blog } from './blog.ts';
import { type Change, change } from './change.ts';
import { type Content, changeContent, EMPTY_CONTENT, imagesOf, isSameContent } from './content.ts';
import { applyEdits, type Edit } from './edits.ts';
import { cautionsAbout, obstaclesTo } from './readiness.ts';
import { deriveSlug } from './slugs.ts';
import { topicSlug } from './topics.ts';

export interface Saved {
  article: ArticleWithApproval;
  warnings: string[];
}

export async function createArticle(
  blog: Blog,
  writer: Writer,
  input: Partial<Content> & Pick<Content, 'title' | 'body'> & { idempotency_key?: string },
): Promise<Saved> {
  const content = changeContent(EMPTY_CONTENT, input);
  const images = imagesOf(content);
  const key = input.idempotency_key && { admin_id: writer.adminId, key_hash: sha256(input.idempotency_key) };
  const input_hash = key ? sha256(JSON.stringify(content)) : '';

  return change(blog, writer, async (current) => {
    const { tx } = current;
    const used = key && (await findUsedKey(tx, key));
    if (used && used.input_hash !== input_hash) {
      throw new Refusal(
        `This idempotency_key created article ${used.article_id} with other content. Update that article, or use a new key.`,
        'conflict',
      );
    }
    if (used) return describeNewest(tx, used.article_id);

    const id = await insertArticle(tx, writer.adminId);
    const slug = content.slug || (await deriveSlug(tx, content.title));
    await addRevision(current, writer, { id, number: 1, content: { ...content, slug }, images });
    if (key) await insertUsedKey(tx, { ...key, input_hash, article_id: id });
    await current.record('article.create', { article_id: id, revision: 1 });
    return describeNewest(tx, id, images);
  });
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

  return change(blog, writer, async (current) => {
    const { tx, at } = current;
    const article = await requireWritableArticle(tx, id);
    const newest = article.newest_revision;
    if (base_revision !== newest) {
      throw new Refusal(
        `The current revision of article ${id} is ${newest}, not ${base_revision}. Nothing was saved. Read revision ${newest}, and make your change on top of it.`,
        'conflict',
      );
    }
    const base = await requireRevision(tx, article);
    const content = changeContent(base, edits ? { ...fields, body: applyEdits(base.body, edits) } : fields);
    const images = imagesOf(content);
    if (isSameContent(base, content)) {
      const saved = await describeNewest(tx, id, images);
      return { ...saved, warnings: ['Nothing changed, so no revision was added.', ...saved.warnings] };
    }

    const number = newest + 1;
    await addRevision(current, writer, { id, number, content, images });
    await updateArticleRow(tx, id, { newest_revision: number });
    await supersedePending(tx, { article_id: id, action: 'publish' }, at);
    await current.record('article.update', { article_id: id, revision: number });
    return describeNewest(tx, id, images);
  });
}

async function addRevision(
  { tx, at }: Change,
  writer: Writer,
  { id, number, content, images }: { id: number; number: number; content: Content; images: ImageSource[] },
): Promise<void> {
  await insertRevision(tx, {
    article_id: id,
    number,
    ...madeBy(writer),
    created_at: at,
    content,
    topics: content.topics.map((name) => ({ name, slug: topicSlug(name) })),
    imageIds: images.flatMap((image) => (image.kind === 'own' ? image.id : [])),
  });
  const { title, slug, summary, topics, body } = content;
  await indexArticle(tx, id, fold([title, slug, summary, ...topics, body].join('\n')));
}

async function describeNewest(tx: Blog, id: number, knownImages?: ImageSource[]): Promise<Saved> {
  const article = await getArticle(tx, id);
  const revision = await requireRevision(tx, article);
  const images = knownImages ?? imagesOf(revision);
  return { article, warnings: [...(await obstaclesTo(tx, revision)), ...(await cautionsAbout(tx, revision, images))] };
}
