import { Hono } from 'hono';
import type { Approval } from '../../../approvals/requests.ts';
import { may } from '../../../audit/permissions.ts';
import { getArticle } from '../../../blog/articles/articles.ts';
import { paths } from '../../../blog/paths.ts';
import {
  correctArticle,
  getPendingCorrection,
  listPossibleAuthors,
} from '../../../blog/publishing/corrections/corrections.ts';
import { getPublishingOptions } from '../../../blog/publishing/route.ts';
import { getSite } from '../../../blog/settings/site.ts';
import { type Html, Notice } from '../../../web/document.tsx';
import { type Phrase, t, tx } from '../../../web/language.ts';
import { adminPaths } from '../../../web/paths.ts';
import { type AdminContext, idParam, type SignedIn } from '../../layout/context.ts';
import { page } from '../../layout/page.tsx';
import { Badge, Heading, Untrusted } from '../../layout/parts.tsx';
import { FORM, formOn } from '../../layout/refused-form.tsx';
import { redirectWithNotice } from '../../layout/success-notice.tsx';
import { CorrectionForm, readCorrection } from './form.tsx';

function EndsRequest({ request, text }: { request: Approval; text: Phrase }): Html {
  return (
    <Notice kind="caution">
      {t(text)} <a href={adminPaths.review(request.id)}>{t('Review the request')}</a>
    </Notice>
  );
}

async function showCorrection(c: AdminContext): Promise<Response> {
  const { blog, person } = c.var;
  const article = await getArticle(blog, person, idParam(c));
  const { id, title, status, approval } = article;
  const pending = await getPendingCorrection(blog, person, id);
  const isDraft = status === 'draft';
  const asks = !isDraft && !(await getPublishingOptions(blog, person)).canPublish;
  const [admins, { timeZone }] = [await listPossibleAuthors(blog, person), await getSite(blog, person)];
  return page(
    c,
    t('Date and author'),
    <>
      <Heading end={<Badge state={status} />}>
        {tx('Date and author of “{title}”', { title: <Untrusted text={title} /> })}
      </Heading>
      <p class="facts">
        <a href={paths.editor(id)}>{t('Open the article')}</a>
      </p>
      {pending && <EndsRequest request={pending} text="A correction is waiting for approval. Another one ends it." />}
      {isDraft && approval?.state === 'pending' && approval.kind === 'publish' && (
        <EndsRequest request={approval} text="A request to publish it is waiting. A correction ends it." />
      )}
      <p class="quiet">
        {t('Importing again leaves what you correct alone.')}{' '}
        {asks && t('Readers see these, so a correction has to be approved.')}
        {isDraft && !may(person, 'articles.share') && t('Another author ends the article’s preview links.')}
      </p>
      <CorrectionForm article={article} admins={admins} timeZone={timeZone} asks={asks} />
    </>,
  );
}

async function correct(c: AdminContext): Promise<Response> {
  const request = await correctArticle(c.var.blog, c.var.person, await readCorrection(c));
  if (request) return redirectWithNotice(c, adminPaths.review(request.id), 'asked');
  return redirectWithNotice(c, paths.correction(idParam(c)), 'saved');
}

export const correctionRoutes = new Hono<SignedIn>().on(FORM, '/:id/correct', formOn(showCorrection, correct));
