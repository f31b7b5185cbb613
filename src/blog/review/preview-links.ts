import { secretForForm } from '../../accounts/form-secrets.ts';
import type { Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { findEntryOfLink } from '../../audit/queries.ts';
import { Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { after, DAY, now } from '../../base/time.ts';
import {
  type Article,
  type Revision,
  requireArticle,
  requireRevision,
  requireWritableArticle,
} from '../articles/articles.ts';
import type { Blog } from '../blog.ts';
import { findAbsentImageIds, findImageFile, isImageShown, type StoredImageFile } from '../images/queries.ts';
import { renderingOf, type Shown, show } from '../rendering/renderings.ts';
import { deletePreviewLinks, findPreviewLinks, insertPreviewLink, type PreviewLink } from './preview-link-queries.ts';

export type { PreviewLink };

export function listPreviewLinks(blog: Blog, article_id: number): Promise<PreviewLink[]> {
  return findPreviewLinks(blog, { article_id }, now());
}

/** Gives the secret of a link with which anyone can read this one revision. */
export function createPreviewLink(
  blog: Blog,
  person: Person,
  article_id: number,
  revision: number,
  formKey?: string,
): Promise<string> {
  return change(blog, person, async ({ tx, at, record }) => {
    await requireRevision(tx, await requireWritableArticle(tx, article_id), revision);
    // Or a token could fill one later, and so change what the link shows.
    if ((await findAbsentImageIds(tx, article_id, revision)).length)
      throw new Refusal('Upload or remove its missing images first.', 'conflict');
    const secret = await secretForForm(tx, person, formKey, ['preview link', article_id, revision]);
    const hash = sha256(secret);
    if ((await findPreviewLinks(tx, { hash }, at)).length) return secret;
    if (await findEntryOfLink(tx, 'preview.share', hash))
      throw new Refusal('This form already made a link, which has since ended.', 'conflict');
    const expires_at = after(at, 30 * DAY);
    await insertPreviewLink(tx, { hash, article_id, revision, expires_at, admin_id: person.adminId });
    await record('preview.share', { article_id, revision, link_hash: hash });
    return secret;
  });
}

export function revokePreviewLink(blog: Blog, person: Person, article_id: number, id: number): Promise<void> {
  return change(blog, person, async ({ tx, record }) => {
    if (await deletePreviewLinks(tx, { article_id, id })) await record('preview.revoke', { article_id });
  });
}

async function requireLink(blog: Blog, secret: string): Promise<PreviewLink> {
  const [link] = await findPreviewLinks(blog, { hash: sha256(secret) }, now());
  if (!link) throw new Refusal('This preview link was revoked, or has expired.', 'not_found');
  return link;
}

export async function readSharedPreview(
  blog: Blog,
  secret: string,
): Promise<{ article: Article; revision: Revision; shown: Shown }> {
  const link = await requireLink(blog, secret);
  const article = await requireArticle(blog, link.article_id);
  const revision = await requireRevision(blog, article, link.revision);
  return {
    article,
    revision,
    shown: await show(blog, await renderingOf(blog, article.id, revision.number), revision.cover_image, []),
  };
}

export async function readSharedImage(
  blog: Blog,
  secret: string,
  image_id: string,
): Promise<StoredImageFile | undefined> {
  const { article_id, revision } = await requireLink(blog, secret);
  return (await isImageShown(blog, { image_id, article_id, revision })) ? findImageFile(blog, image_id) : undefined;
}
