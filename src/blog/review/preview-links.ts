import { secretForForm } from '../../accounts/form-secrets.ts';
import type { Actor, Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { findEntryOfLink } from '../../audit/queries.ts';
import { Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { after, DAY, now } from '../../base/time.ts';
import type { Article, Revision } from '../articles/articles.ts';
import { requireArticle, requireWritableArticle } from '../articles/queries/articles.ts';
import { requireRevision } from '../articles/queries/revisions.ts';
import type { Blog } from '../blog.ts';
import { findAbsentImageIds } from '../images/queries.ts';
import type { FinishedRendering } from '../markdown/facts.ts';
import { finishRendering, renderingOf } from '../rendering/renderings.ts';
import {
  deletePreviewLinks,
  findPreviewLinks,
  insertPreviewLink,
  type PreviewLink,
  requirePreviewLink,
} from './preview-link-queries.ts';

export type { PreviewLink };

export async function listPreviewLinks(blog: Blog, actor: Actor, article_id: number): Promise<PreviewLink[]> {
  authorize(actor, 'articles.share');
  return findPreviewLinks(blog, { article_id }, now());
}

/** Gives the secret of a link with which anyone can read this one revision. */
export async function createPreviewLink(
  blog: Blog,
  person: Person,
  article_id: number,
  revision: number,
  formKey?: string,
): Promise<string> {
  authorize(person, 'articles.share');
  return change(blog, person, async ({ tx, at, record }) => {
    await requireRevision(tx, await requireWritableArticle(tx, article_id), revision);
    // Or a token could fill one later, and so change what the link shows.
    if ((await findAbsentImageIds(tx, article_id, revision)).length)
      throw new Refusal('preview.images_missing', {}, 'conflict');
    const secret = await secretForForm(tx, person, formKey, ['preview link', article_id, revision]);
    const hash = sha256(secret);
    if ((await findPreviewLinks(tx, { hash }, at)).length) return secret;
    if (await findEntryOfLink(tx, 'preview.share', hash)) throw new Refusal('form.link_ended', {}, 'conflict');
    const expires_at = after(at, 30 * DAY);
    await insertPreviewLink(tx, { hash, article_id, revision, expires_at, admin_id: person.adminId });
    await record('preview.share', { article_id, revision, link_hash: hash });
    return secret;
  });
}

export async function revokePreviewLink(blog: Blog, person: Person, article_id: number, id: number): Promise<void> {
  authorize(person, 'articles.share');
  return change(blog, person, async ({ tx, record }) => {
    if (await deletePreviewLinks(tx, { article_id, id })) await record('preview.revoke', { article_id });
  });
}

export async function readSharedPreview(
  blog: Blog,
  secret: string,
): Promise<{ article: Article; revision: Revision; rendering: FinishedRendering }> {
  const link = await requirePreviewLink(blog, secret);
  const article = await requireArticle(blog, link.article_id);
  const revision = await requireRevision(blog, article, link.revision);
  return {
    article,
    revision,
    rendering: await finishRendering(
      blog,
      await renderingOf(blog, article.id, revision.number),
      revision.cover_image,
      [],
    ),
  };
}
