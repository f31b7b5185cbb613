import { parse } from 'node:path';
import { Hono } from 'hono';
import { may } from '../../audit/permissions.ts';
import { checkField, Refusal } from '../../base/refusal.ts';
import { deleteImage, listImages } from '../../blog/images/library.ts';
import { addImage, IMAGE_TYPES, type NamedImage, nameImage } from '../../blog/images/uploads.ts';
import { imageSources } from '../../blog/markdown/image-sizes.ts';
import { paths } from '../../blog/paths.ts';
import { chosenFiles, readFormData } from '../../web/form-body.ts';
import { t } from '../../web/language.ts';
import type { AdminContext, SignedIn } from '../layout/context.ts';
import { requires } from '../layout/context.ts';
import { Action, Submit } from '../layout/controls.tsx';
import { FormKey, readFormKey } from '../layout/form-key.tsx';
import { page } from '../layout/page.tsx';
import { Badge, Heading, NextPage, Untrusted } from '../layout/parts.tsx';
import { control, FieldProblem, FORM, formOn } from '../layout/refused-form.tsx';
import { redirectWithNotice } from '../layout/success-notice.tsx';

const GALLERY_SIZES = '18rem';

/** Stores the image in one of the form's file fields, if one was chosen. */
export async function saveChosenImage(c: AdminContext, field: string): Promise<NamedImage | undefined> {
  const [file] = chosenFiles((await readFormData(c)).getAll(field));
  if (!file) return undefined;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const formKey = await readFormKey(c);
  return checkField(field, () => addImage(c.var.blog, c.var.person, parse(file.name).name, bytes, formKey));
}

async function showImages(c: AdminContext): Promise<Response> {
  const { items, nextCursor } = await listImages(c.var.blog, c.var.person, c.req.query('cursor'));
  return page(
    c,
    t('Images'),
    <>
      <Heading>{t('Images')}</Heading>
      <form method="post" action="/admin/images" enctype="multipart/form-data" class="inline">
        <input type="file" {...control('image')} accept={IMAGE_TYPES} aria-label={t('Image')} required />
        <FormKey />
        <Submit label="Upload" isPlain />
        <FieldProblem name="image" />
      </form>
      {!items.length && <p class="empty">{t('None yet.')}</p>}
      <ul class="gallery">
        {items.map(({ id, alt, width, height, article_id, isPublic, isOnProfile }) => {
          const { path, markdown } = nameImage(id, alt);
          return (
            <li>
              <a href={path}>
                <img
                  {...imageSources({ id, width, height }, GALLERY_SIZES)}
                  alt={alt || t('Open the image')}
                  loading="lazy"
                />
              </a>
              <div class="row-title">
                <Untrusted text={alt} />
              </div>
              <small>
                {width} × {height} <Badge state={isPublic ? 'live' : 'private'} />
              </small>
              <div class="actions">
                <code hidden>{markdown}</code>
                <button type="button" data-copy={t('Copied')} hidden>
                  {t('Copy Markdown')}
                </button>
                {article_id ? (
                  <a href={paths.editor(article_id)}>{t('Article {id}', { id: article_id })}</a>
                ) : (
                  // With no article, a public image is one that the look or a profile shows.
                  !isPublic &&
                  !isOnProfile &&
                  may(c.var.person, 'images.delete') && (
                    <Action to={`/admin/images/${id}/delete`} look="danger" confirm="Delete this image for good?">
                      {t('Delete')}
                    </Action>
                  )
                )}
              </div>
            </li>
          );
        })}
      </ul>
      <NextPage cursor={nextCursor} />
    </>,
  );
}

async function requireChosenImage(c: AdminContext): Promise<NamedImage> {
  const image = await saveChosenImage(c, 'image');
  if (!image) throw new Refusal('upload.one_file', {}, 'invalid', 'image');
  return image;
}

async function upload(c: AdminContext): Promise<Response> {
  await requireChosenImage(c);
  return redirectWithNotice(c, '/admin/images', 'uploaded');
}

async function remove(c: AdminContext): Promise<Response> {
  await deleteImage(c.var.blog, c.var.person, c.req.param('id') ?? '');
  return redirectWithNotice(c, '/admin/images', 'deleted');
}

export const imageRoutes = new Hono<SignedIn>()
  .post('/', async (c, next) =>
    c.req.header('accept') === 'application/json' ? c.json(await requireChosenImage(c), 201) : next(),
  )
  .on(FORM, '/', formOn(showImages, upload))
  .on(FORM, '/:id{\\w+}/delete', requires('images.delete'), formOn(showImages, remove));
