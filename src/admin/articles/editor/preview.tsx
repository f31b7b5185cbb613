import { html } from 'hono/html';
import { getRevision, lookUpArticle, type Revision } from '../../../blog/articles/articles.ts';
import { LIMITS } from '../../../blog/limits.ts';
import { getFetchOffer } from '../../../blog/links/offer.ts';
import { translateLabels } from '../../../blog/markdown/finishing/finish.ts';
import { previewBody } from '../../../blog/review/review.ts';
import { getSite } from '../../../blog/settings/site.ts';
import { languageOf, translate } from '../../../web/language.ts';
import { type AdminContext, readForm, toId } from '../../layout/context.ts';
import { readCover } from './cover-field.tsx';
import { EditorFetchPanel } from './form.tsx';

/** None for an article that is new, or has been erased. */
async function newestRevision(c: AdminContext, id: string): Promise<Revision | undefined> {
  const article = id && (await lookUpArticle(c.var.blog, c.var.person, toId(id)));
  return article ? getRevision(c.var.blog, c.var.person, article) : undefined;
}

/** What `editor.js` shows of the text that is being typed. */
export async function previewTyped(c: AdminContext): Promise<Response> {
  const { blog, person } = c.var;
  const field = await readForm(c);
  const newest = await newestRevision(c, field('id'));
  const rendering = await previewBody(blog, person, field('body'), newest?.link_previews);
  const { facts, lead } = rendering;
  const cover_image = (await readCover(c))?.slice(0, LIMITS.url) ?? null;
  const offer = await getFetchOffer(blog, person, newest, { facts, cover_image });
  return c.json({
    html: translateLabels(rendering.html, languageOf(lead) ?? (await getSite(blog, person)).language),
    hasDiagram: facts.hasDiagram,
    warnings: facts.warnings.map(translate),
    fetchPanel: String(await html`${<EditorFetchPanel offer={offer} />}`),
  });
}
