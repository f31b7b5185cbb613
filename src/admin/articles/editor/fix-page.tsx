// The editor, on the text that readers have in place of the newest.

import { Hono } from 'hono';
import { type Message, type MessageKey, message } from '../../../base/message.ts';
import { Refusal } from '../../../base/refusal.ts';
import { getArticle, getRevision, lookUpArticle } from '../../../blog/articles/articles.ts';
import { type FixToEdit, getFixToEdit, saveTypedFix } from '../../../blog/articles/fixes/typed-fix.ts';
import { paths } from '../../../blog/paths.ts';
import { askToPublishAll } from '../../../blog/publishing/batches/asking.ts';
import { getPublishingOptions } from '../../../blog/publishing/route.ts';
import { type Html, Notice } from '../../../web/document.tsx';
import { t } from '../../../web/language.ts';
import { adminPaths } from '../../../web/paths.ts';
import { type AdminContext, idParam, readForm, type SignedIn, seeOther, toId } from '../../layout/context.ts';
import { IgnoreEnter } from '../../layout/controls.tsx';
import { Heading, Notices, Untrusted } from '../../layout/parts.tsx';
import { pathWithNotice, redirectWithNotice } from '../../layout/success-notice.tsx';
import { feedbackOn } from './feedback.tsx';
import { EDITOR_FORM, readArticleForm } from './form.tsx';
import { editorPage } from './page.tsx';
import { showRefusedSave, withChosenImages } from './saving.tsx';
import { ReviewAndPublish } from './toolbar.tsx';

/** What a save has to tell the person. Each is passed to the next page under its own key. */
const SHORTFALLS = ['fix.not_in_draft', 'fix.not_in_scheduled'] as const satisfies MessageKey[];

const EXPLANATIONS = {
  live: 'This is the text that readers have, revision {number}. Unfinished work is not published with your fix, and gets it too where it applies.',
  scheduled:
    'This is the text that is scheduled, revision {number}. Unfinished work is not published with your fix, and gets it too where it applies.',
  fix: 'Your fix builds on revision {number}. Unfinished work is not published with it, and gets it too where it applies.',
} as const;

function FixToolbar({ fix, canPublish }: { fix: FixToEdit; canPublish: boolean }): Html {
  const { article, base, unpublished, hasScheduledFix } = fix;
  return (
    <>
      {unpublished.length > 0 && (
        <Notice kind="caution">
          {t('Your fix is revision {number}. Readers do not have it yet.', { number: base.number })}
        </Notice>
      )}
      <div class="actions toolbar">
        {hasScheduledFix && <IgnoreEnter form={EDITOR_FORM} />}
        {hasScheduledFix && (
          <button type="submit" form={EDITOR_FORM} name="ask" value="1" class="primary">
            {t('Review the fix, keeping the schedule')}
          </button>
        )}
        {!hasScheduledFix && unpublished.length > 0 && (
          <ReviewAndPublish id={article.id} number={base.number} canPublish={canPublish} />
        )}
        <a class="button" href={paths.editor(article.id)}>
          {t('Back to the newest revision')}
        </a>
      </div>
    </>
  );
}

async function showFix(c: AdminContext): Promise<Response> {
  const { blog, person } = c.var;
  const id = idParam(c);
  const { status } = (await lookUpArticle(blog, person, id)) ?? {};
  if (status !== 'published' && status !== 'scheduled') return seeOther(c, paths.editor(id));
  const fix = await getFixToEdit(blog, person, id);
  const { article, text, base } = fix;
  const from = c.req.query('from');
  const named = from ? await getRevision(blog, person, article, toId(from)) : undefined;
  const shown = named?.fix_of ? named : base;
  const approved = article[`${text}_revision`];
  const title = t(text === 'live' ? 'Fix the live text' : 'Fix the scheduled text');
  const shortfalls: Message[] = SHORTFALLS.flatMap((key) => (c.req.query(key) ? message(key, {}) : []));
  const above = (
    <>
      <Heading>
        {title}: <Untrusted text={base.title} />
      </Heading>
      <p class="quiet">{t(EXPLANATIONS[shown.number === approved ? text : 'fix'], { number: approved ?? '' })}</p>
      <Notices kind="caution" messages={shortfalls} />
      <FixToolbar fix={fix} canPublish={(await getPublishingOptions(blog, person)).canPublish} />
      {await feedbackOn(c, await getArticle(blog, person, id), shown.number)}
    </>
  );
  return editorPage(c, { title, above, form: { content: shown, base: { id, revision: shown.number }, isFix: true } });
}

async function saveFix(c: AdminContext): Promise<Response> {
  const { blog, person } = c.var;
  const [id, field] = [idParam(c), await readForm(c)];
  const base_revision = toId(field('base_revision'));
  let content = await readArticleForm(c);
  try {
    content = await withChosenImages(c, content);
    const { revision, warnings } = await saveTypedFix(blog, person, { id, base_revision, content });
    if (field('then') === 'review') return redirectWithNotice(c, paths.revision(id, revision.number), 'saved');
    if (field('ask')) {
      const request = await askToPublishAll(blog, person, {
        articles: (await getFixToEdit(blog, person, id)).unpublished,
      });
      return redirectWithNotice(c, adminPaths.review(request.id), 'asked');
    }
    const shortfalls = SHORTFALLS.filter((key) => warnings.some((warning) => warning.key === key));
    return seeOther(c, pathWithNotice('saved', paths.fix(id)) + shortfalls.map((key) => `&${key}=1`).join(''));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return showRefusedSave(c, error, { content, base: { id, revision: base_revision }, isFix: true });
  }
}

export const fixRoutes = new Hono<SignedIn>().get('/:id/live', showFix).post('/:id/live', saveFix);
