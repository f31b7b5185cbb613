import type { ArticleWithApproval } from '../../../blog/articles/articles.ts';
import { paths } from '../../../blog/paths.ts';
import { type Html, Notice } from '../../../web/document.tsx';
import { t } from '../../../web/language.ts';
import { adminPaths } from '../../../web/paths.ts';
import { Action, IgnoreEnter } from '../../layout/controls.tsx';
import { GoesLive } from '../revision-facts.tsx';
import { EDITOR_FORM } from './form.tsx';

/** Saves first, so that what is published has the last fix: by script, or without one as a button of the form. */
function ReviewAndPublish({ id, number }: { id: number; number: number }): Html {
  return (
    <>
      <a class="button primary" href={paths.revision(id, number)} data-saves-first>
        {t('Review and publish revision {number}', { number })}
      </a>
      <noscript>
        <IgnoreEnter form={EDITOR_FORM} />
        <button type="submit" form={EDITOR_FORM} name="then" value="review" class="primary">
          {t('Save, then review and publish')}
        </button>
      </noscript>
    </>
  );
}

export function Toolbar({ article }: { article: ArticleWithApproval }): Html {
  const { id, newest_revision, live_revision, live_slug, scheduled_revision, scheduled_at, approval } = article;
  const here = paths.editor(id);
  if (article.status === 'trashed') return <Action to={`/admin/trash/${id}/restore`}>{t('Restore as a draft')}</Action>;
  return (
    <>
      {approval?.state === 'pending' && (
        <Notice kind="caution">
          {t('An agent has a request about this article.')}{' '}
          <a href={adminPaths.review(approval.id)} data-needs-saved-text>
            {t('Review the request')}
          </a>
        </Notice>
      )}
      {scheduled_at && (
        <Notice kind="done">
          <GoesLive number={scheduled_revision} at={scheduled_at} />
        </Notice>
      )}
      <div class="actions toolbar">
        {live_revision !== newest_revision && <ReviewAndPublish id={id} number={newest_revision} />}
        {live_slug && (
          <a class="button" href={paths.article(live_slug)}>
            {t('See it live')}
          </a>
        )}
        {scheduled_at && <Action to={`${here}/unschedule`}>{t('Cancel the schedule')}</Action>}
        {live_slug && (
          <Action to={`${here}/unpublish`} confirm="Take this article away from readers?">
            {t('Unpublish')}
          </Action>
        )}
        <Action to={`/admin/trash/${id}`} look="danger" confirm="Move this article to the trash?">
          {t('Move to trash')}
        </Action>
      </div>
    </>
  );
}
