import { Hono } from 'hono';
import { listArticles } from '../../blog/articles/articles.ts';
import { paths } from '../../blog/paths.ts';
import { emptyTrash, restoreArticle, trashArticle } from '../../blog/publishing/trash.ts';
import { readFormData } from '../../web/form-body.ts';
import { t } from '../../web/language.ts';
import { type AdminContext, idParam, type SignedIn, toId } from '../layout/context.ts';
import { Action } from '../layout/controls.tsx';
import { page } from '../layout/page.tsx';
import { Heading, NextPage, Row, Rows, Time, Untrusted } from '../layout/parts.tsx';
import { FORM, formOn } from '../layout/refused-form.tsx';
import { redirectWithNotice } from '../layout/success-notice.tsx';

async function showTrash(c: AdminContext): Promise<Response> {
  const { cursor } = c.req.query();
  const { items, nextCursor } = await listArticles(c.var.blog, c.var.person, { status: 'trashed', cursor, limit: 100 });
  return page(
    c,
    t('Trash'),
    <>
      <Heading
        end={
          items.length > 0 && (
            <Action
              to="/admin/trash/empty"
              fields={items.map(({ id }) => ['id', id])}
              look="danger"
              confirm="Erase the articles on this page, with all their revisions? This can't be undone."
            >
              {t(nextCursor || cursor ? 'Erase these' : 'Empty the trash')}
            </Action>
          )
        }
      >
        {t('Trash')}
      </Heading>
      <Rows empty={t('The trash is empty.')}>
        {items.map(({ id, title, trashed_at }) => (
          <Row
            detail={<Time at={trashed_at ?? ''} />}
            end={<Action to={`/admin/trash/${id}/restore`}>{t('Restore')}</Action>}
          >
            <a href={paths.editor(id)}>
              <Untrusted text={title} />
            </a>
          </Row>
        ))}
      </Rows>
      <NextPage cursor={nextCursor} />
    </>,
  );
}

async function erase(c: AdminContext): Promise<Response> {
  await emptyTrash(c.var.blog, c.var.person, (await readFormData(c)).getAll('id').map(toId));
  return redirectWithNotice(c, '/admin/trash', 'erased');
}

async function trash(c: AdminContext): Promise<Response> {
  await trashArticle(c.var.blog, c.var.person, idParam(c));
  return redirectWithNotice(c, '/admin/trash', 'trashed');
}

async function restore(c: AdminContext): Promise<Response> {
  await restoreArticle(c.var.blog, c.var.person, idParam(c));
  return redirectWithNotice(c, paths.editor(idParam(c)), 'restored');
}

export const trashRoutes = new Hono<SignedIn>()
  .get('/', showTrash)
  .on(FORM, '/empty', formOn(showTrash, erase))
  .on(FORM, '/:id', formOn(showTrash, trash))
  .on(FORM, '/:id/restore', formOn(showTrash, restore));
