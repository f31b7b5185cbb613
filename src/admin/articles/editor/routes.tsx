import { Hono } from 'hono';
import { Refusal } from '../../../base/refusal.ts';
import { getArticle, lookUpArticle } from '../../../blog/articles/articles.ts';
import {
  applyChoices,
  type ConflictingSave,
  type EditorSave,
  mergeAgain,
  saveNewArticle,
  saveTyped,
} from '../../../blog/articles/editing.ts';
import { paths } from '../../../blog/paths.ts';
import { Notice } from '../../../web/document.tsx';
import { t } from '../../../web/language.ts';
import { type AdminContext, idParam, readForm, type SignedIn, seeOther, toId } from '../../layout/context.ts';
import { readFormKey } from '../../layout/form-key.tsx';
import { showRefused } from '../../layout/refused-form.tsx';
import { pathWithNotice, redirectWithNotice } from '../../layout/success-notice.tsx';
import { fetchOnClick, isFetchClick } from '../links/fetch-click.ts';
import { fixRoutes } from './fix-page.tsx';
import { type ArticleFormProps, readArticleForm } from './form.tsx';
import { Overlaps, readAsked, readChoices } from './overlaps.tsx';
import { asksForPage, showEditor, showNewArticle } from './page.tsx';
import { previewTyped } from './preview.tsx';
import { showRefusedSave, showUnsaved, withChosenImages } from './saving.tsx';

function showOrphan(c: AdminContext, form: ArticleFormProps, isErased: boolean): Promise<Response> {
  const explanation = (
    <Notice kind="problem">
      {t(
        isErased
          ? 'This article was erased while you were editing.'
          : 'This article was moved to the trash while you were editing.',
      )}{' '}
      {t('Your text is below, and you can save it as a new article.')}
    </Notice>
  );
  return showUnsaved(c, { ...form, isOrphan: true }, { explanation, status: isErased ? 404 : 409 });
}

/** The text is saved by now, so a refusal must not say otherwise. */
async function fetchAfterSave(c: AdminContext, id: number, saved: number): Promise<Response> {
  try {
    return redirectWithNotice(c, paths.editor(id), (await fetchOnClick(c, id, saved)).done);
  } catch (error) {
    return showRefused(c, error, () => showEditor(c, id));
  }
}

async function saveNew(c: AdminContext): Promise<Response> {
  let content = await readArticleForm(c);
  try {
    content = await withChosenImages(c, content);
    const id = await saveNewArticle(c.var.blog, c.var.person, content, {
      kind: asksForPage(c) ? 'page' : 'article',
      formKey: await readFormKey(c),
    });
    return (await isFetchClick(c)) ? fetchAfterSave(c, id, 1) : redirectWithNotice(c, paths.editor(id), 'saved');
  } catch (error) {
    return showRefusedSave(c, error, { content });
  }
}

function askAboutOverlaps(
  c: AdminContext,
  asked: EditorSave,
  { merged, theirs }: ConflictingSave,
  content = merged.content,
): Promise<Response> {
  const form = { content, base: { id: theirs.article_id, revision: theirs.number }, asked };
  return showUnsaved(c, form, { explanation: <Overlaps theirs={theirs} overlaps={merged.overlaps} />, status: 409 });
}

async function saveOrAsk(c: AdminContext, typed: EditorSave): Promise<Response> {
  const { blog, person } = c.var;
  const { id, base_revision } = typed;
  const outcome = await saveTyped(blog, person, typed);
  if ('merged' in outcome) return askAboutOverlaps(c, typed, outcome);
  // A merge may have brought in addresses that the person has not seen.
  if (!outcome.mergedUpTo && (await isFetchClick(c))) return fetchAfterSave(c, id, outcome.saved);
  if ((await readForm(c))('then') === 'review')
    return redirectWithNotice(c, paths.revision(id, (await getArticle(blog, person, id)).newest_revision), 'saved');
  const merged = outcome.mergedUpTo ? `&merged=${base_revision + 1}-${outcome.mergedUpTo}` : '';
  return seeOther(c, pathWithNotice('saved', paths.editor(id)) + merged);
}

async function saveExisting(c: AdminContext): Promise<Response> {
  const id = idParam(c);
  const base_revision = toId((await readForm(c))('base_revision'));
  const [asked, choices] = [await readAsked(c), await readChoices(c)];
  let content = await readArticleForm(c);
  try {
    const answer = { id, base_revision, content };
    // The person left the page that asked, and the browser has put its text back into the editor.
    if (asked && !choices)
      return await askAboutOverlaps(c, asked, await mergeAgain(c.var.blog, c.var.person, asked, answer), content);
    if (asked && choices) content = await applyChoices(c.var.blog, c.var.person, asked, answer, choices);
    content = await withChosenImages(c, content);
    return await saveOrAsk(c, { id, base_revision, content });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const article = await lookUpArticle(c.var.blog, c.var.person, id);
    const form = { content, base: { id, revision: base_revision } };
    if (!article || article.status === 'trashed') return showOrphan(c, { ...form, asked }, !article);
    return showRefusedSave(c, error, form);
  }
}

export const editorRoutes = new Hono<SignedIn>()
  .post('/preview', previewTyped)
  .get('/new', showNewArticle)
  .post('/new', saveNew)
  .route('/', fixRoutes)
  .get('/:id', (c) => showEditor(c))
  .post('/:id', saveExisting);
