import { parse } from 'node:path';
import { Hono } from 'hono';
import { Refusal } from '../../base/refusal.ts';
import { addImage, type NamedImage, nameImage } from '../core/images.ts';
import { deleteImage, listImages } from '../core/people-only/upkeep.ts';
import { readFormData } from '../views/form-body.ts';
import { t } from '../views/language.ts';
import { paths } from '../views/paths.ts';
import { IMAGE_TYPES } from './article-form.tsx';
import { page } from './layout.tsx';
import { Action, Badge, Heading, NextPage, Submit, Untrusted } from './parts.tsx';
import { type AdminContext, type SignedIn, seeOther } from './request.ts';

/** Stores the form's `image`, if one was chosen. */
export async function saveChosenImage(c: AdminContext): Promise<NamedImage | undefined> {
  const file = (await readFormData(c)).get('image');
  if (!(file instanceof File) || !file.name) return undefined;
  return addImage(c.var.blog, c.var.person, parse(file.name).name, new Uint8Array(await file.arrayBuffer()));
}

export const imageRoutes = new Hono<SignedIn>()
  .get('/', async (c) => {
    const { items, nextCursor } = await listImages(c.var.blog, c.req.query('cursor'));
    return page(
      c,
      t('Images'),
      <>
        <Heading>{t('Images')}</Heading>
        <form method="post" enctype="multipart/form-data" class="inline">
          <input type="file" name="image" accept={IMAGE_TYPES} aria-label={t('Image')} required />
          <Submit label="Upload" isPlain />
        </form>
        {!items.length && <p class="empty">{t('None yet.')}</p>}
        <ul class="gallery">
          {items.map(({ id, alt, width, height, article_id, isPublic }) => {
            const { path, markdown } = nameImage(id, alt);
            return (
              <li>
                <a href={path}>
                  <img src={path} alt={alt || t('Open the image')} loading="lazy" />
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
                    <Action to={`/admin/images/${id}/delete`} look="danger" confirm="Delete this image for good?">
                      {t('Delete')}
                    </Action>
                  )}
                </div>
              </li>
            );
          })}
        </ul>
        <NextPage cursor={nextCursor} />
      </>,
    );
  })
  .post('/', async (c) => {
    const image = await saveChosenImage(c);
    if (!image) throw new Refusal('Send exactly one file.');
    return c.req.header('accept') === 'application/json' ? c.json(image, 201) : seeOther(c, '/admin/images');
  })
  .post('/:id{\\w+}/delete', async (c) => {
    await deleteImage(c.var.blog, c.var.person, c.req.param('id'));
    return seeOther(c, '/admin/images');
  });
