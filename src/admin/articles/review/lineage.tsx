// Where a revision stands beside the article's others.

import { raw } from 'hono/html';
import type { Child } from 'hono/jsx';
import type { Approval } from '../../../approvals/requests.ts';
import { obstacleToReject } from '../../../approvals/routes/progress.ts';
import { message } from '../../../base/message.ts';
import { getOvertaken, mayUpdateRequest, updateRequest } from '../../../blog/publishing/requests/updating-requests.ts';
import type { Review } from '../../../blog/review/review.ts';
import { type Html, Notice } from '../../../web/document.tsx';
import { t, translate } from '../../../web/language.ts';
import { adminPaths } from '../../../web/paths.ts';
import { DECISION_FORM } from '../../approvals/decision-form.tsx';
import type { RequestPage } from '../../approvals/request-view.ts';
import { type AdminContext, readForm, toId } from '../../layout/context.ts';
import { Action } from '../../layout/controls.tsx';
import type { Success } from '../../layout/success-notice.tsx';
import { fetchForRequest } from '../links/on-request.tsx';

export function LineageNotice({ review: { article, revision, fixedText } }: { review: Review }): Html {
  const newest = article.newest_revision;
  if (revision.fix_of !== null && !fixedText)
    return (
      <Notice kind="caution">
        {t('This is a fix of revision {number}, which has been replaced since. Publishing it brings that text back.', {
          number: revision.fix_of,
        })}
      </Notice>
    );
  if (revision.number === newest) return raw('');
  if (!fixedText)
    return <Notice kind="caution">{t('This is not the newest revision, which is {newest}.', { newest })}</Notice>;
  const number = article[`${fixedText}_revision`] ?? '';
  return (
    <p class="quiet">
      {t('This is a fix of revision {number}. It leaves out the unfinished work in revision {newest}.', {
        number,
        newest,
      })}
    </p>
  );
}

/** Its button sends the decision's form where there is one, so that a typed note goes along. */
export async function overtakenNotice({ c, approval, progress }: RequestPage, { article }: Review): Promise<Child> {
  const { blog, person } = c.var;
  const overtaken = await getOvertaken(blog, person, approval);
  if (!overtaken) return undefined;
  const newest = article.newest_revision;
  const isOutdated = overtaken.kind === 'outdated_fix';
  const to = `${adminPaths.review(approval.id)}/amend`;
  const label = t(isOutdated ? 'Make this fix to the text that is live now' : 'Review revision {newest} instead', {
    newest,
  });
  const button = obstacleToReject(progress, c.var.admin.id) ? (
    <Action to={to} fields={[['follow', newest]]}>
      {label}
    </Action>
  ) : (
    <button type="submit" form={DECISION_FORM} formaction={to} name="follow" value={newest}>
      {label}
    </button>
  );
  return (
    <div class="notice caution actions">
      {isOutdated
        ? translate(message('fix.outdated', {}))
        : t(
            'A change across the blog, or a fix of the live text, has made revision {newest} from this one. Approving this one leaves that change out.',
            { newest },
          )}
      {(await mayUpdateRequest(blog, person, approval)) && button}
    </div>
  );
}

export async function amendArticleRequest(c: AdminContext, approval: Approval): Promise<Success> {
  const follow = (await readForm(c))('follow');
  if (!follow) return fetchForRequest(c, approval);
  await updateRequest(c.var.blog, c.var.person, approval.id, toId(follow));
  return 'followed';
}
