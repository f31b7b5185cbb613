import type { Approval } from '../../../approvals/requests.ts';
import type { Person } from '../../../audit/actor.ts';
import { may } from '../../../audit/permissions.ts';
import type { ArticleWithApproval } from '../../../blog/articles/articles.ts';
import { paths } from '../../../blog/paths.ts';
import { type Html, Notice } from '../../../web/document.tsx';
import { t } from '../../../web/language.ts';
import { adminPaths } from '../../../web/paths.ts';
import { Action, IgnoreEnter } from '../../layout/controls.tsx';
import { AskToRemoveForm, PendingNotice } from '../publishing/forms.tsx';
import { GoesLive } from '../revision-facts.tsx';
import { EDITOR_FORM } from './form.tsx';

/** Saves first, so that what is published has the last fix: by script, or without one as a button of the form. */
export function ReviewAndPublish({
  id,
  number,
  canPublish,
}: {
  id: number;
  number: number;
  canPublish: boolean;
}): Html {
  return (
    <>
      <a class="button primary" href={paths.revision(id, number)} data-saves-first>
        {t(canPublish ? 'Review and publish revision {number}' : 'Check revision {number}, and ask for review', {
          number,
        })}
      </a>
      <noscript>
        <IgnoreEnter form={EDITOR_FORM} />
        <button type="submit" form={EDITOR_FORM} name="then" value="review" class="primary">
          {t(canPublish ? 'Save, then review and publish' : 'Save, then ask for review')}
        </button>
      </noscript>
    </>
  );
}

export function Toolbar(props: {
  article: ArticleWithApproval;
  person: Person;
  canPublish: boolean;
  correction: Approval | undefined;
}): Html {
  const { article, person, canPublish, correction } = props;
  const canTakeDown = may(person, 'articles.take_down');
  const { id, newest_revision, live_revision, live_slug, scheduled_revision, scheduled_at, approval } = article;
  const here = paths.editor(id);
  const hasSeparateFix = scheduled_revision !== null || (live_revision !== null && live_revision !== newest_revision);
  if (article.status === 'trashed')
    return (
      <>{may(person, 'trash.manage') && <Action to={`/admin/trash/${id}/restore`}>{t('Restore as a draft')}</Action>}</>
    );
  return (
    <>
      <PendingNotice approval={approval} />
      {correction && (
        <Notice kind="caution">
          {t('A correction of its date or author is waiting for approval.')}{' '}
          <a href={adminPaths.review(correction.id)}>{t('Review the correction')}</a>
        </Notice>
      )}
      {scheduled_at && (
        <Notice kind="done">
          <GoesLive number={scheduled_revision} at={scheduled_at} />
        </Notice>
      )}
      <div class="actions toolbar">
        {live_revision !== newest_revision && (
          <ReviewAndPublish id={id} number={newest_revision} canPublish={canPublish} />
        )}
        {hasSeparateFix && (
          <a class="button" href={paths.fix(id)}>
            {t(live_revision ? 'Fix the live text' : 'Fix the scheduled text')}
          </a>
        )}
        {live_slug && (
          <a class="button" href={paths.live({ kind: article.kind, slug: live_slug })}>
            {t('See it live')}
          </a>
        )}
        {live_slug && (
          <a class="button" href={`/admin/views?article=${id}`}>
            {t('Views')}
          </a>
        )}
        <a class="button" href={paths.correction(id)}>
          {t('Date and author')}
        </a>
        {canTakeDown && scheduled_at && <Action to={`${here}/unschedule`}>{t('Cancel the schedule')}</Action>}
        {canTakeDown && live_slug && (
          <Action to={`${here}/unpublish`} confirm="Take this article away from readers?">
            {t('Unpublish')}
          </Action>
        )}
        {canTakeDown && (
          <Action to={`/admin/trash/${id}`} look="danger" confirm="Move this article to the trash?">
            {t('Move to trash')}
          </Action>
        )}
      </div>
      {!canTakeDown && <AskToRemoveForm article={article} />}
    </>
  );
}
