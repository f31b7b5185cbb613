import { raw } from 'hono/html';
import { MAX_NOTE_LENGTH } from '../../../approvals/notes.ts';
import type { Article } from '../../../blog/articles/articles.ts';
import { paths } from '../../../blog/paths.ts';
import {
  type ArticleRequest,
  bylineStateOf,
  endsWithSave,
} from '../../../blog/publishing/requests/article-requests.ts';
import type { Review } from '../../../blog/review/review.ts';
import type { Html } from '../../../web/document.tsx';
import { Notice } from '../../../web/document.tsx';
import { t } from '../../../web/language.ts';
import { adminPaths } from '../../../web/paths.ts';
import { Action, Field, IgnoreEnter, Submit } from '../../layout/controls.tsx';
import { control, FieldProblem, keptInput, typedValue } from '../../layout/refused-form.tsx';
import { TextArea } from '../../layout/text-area.tsx';

/** All that can be typed on a revision's page is in this form, so that a button which fetches can send it along. */
export const PUBLISH_FORM = 'publishForm';

export type TypedForPublishing = Record<'note' | 'publish_at' | 'time', string>;

/** The page's script puts in the browser's time zone. */
function TimeFields(props: {
  name: 'time' | 'publish_at';
  zone: string;
  typed?: TypedForPublishing;
  form?: string;
  isRequired?: boolean;
}): Html {
  const { name, zone, typed, form, isRequired } = props;
  const shownZone = typedValue('zone') ?? zone;
  return (
    <>
      <input type="hidden" name="zone" value={shownZone} data-zone />
      {/* Without a maximum, browsers let the year run on to six digits. */}
      <input
        type="datetime-local"
        {...keptInput(name, typed?.[name])}
        form={form}
        max="9999-01-01T00:00"
        aria-label={t(name === 'time' ? 'Time to publish' : 'Publish later (optional)')}
        required={isRequired}
      />
      <small data-zone>{shownZone}</small>
    </>
  );
}

export function AskerNoteField({ note = '' }: { note?: string }): Html {
  return (
    <Field label="Note for the reviewers (optional)" name="note">
      <TextArea {...control('note')} rows={2} maxlength={MAX_NOTE_LENGTH} text={typedValue('note') ?? note} />
    </Field>
  );
}

function AskForm(props: { review: Review; typed?: TypedForPublishing; isOnlyWay: boolean }): Html {
  const { article, revision, site } = props.review;
  return (
    <form id={PUBLISH_FORM} method="post" action={`${paths.revision(article.id, revision.number)}/ask`} class="stack">
      <IgnoreEnter />
      <AskerNoteField note={props.typed?.note} />
      <div class="actions">
        <small>{t('Publish later (optional)')}</small>
        <TimeFields name="publish_at" zone={site.timeZone} typed={props.typed} />
        <FieldProblem name="publish_at" />
      </div>
      <div class="actions">
        <Submit label="Ask for review" isPlain={!props.isOnlyWay} />
      </div>
    </form>
  );
}

function PublishBar(props: { review: Review; typed?: TypedForPublishing; hasAskForm: boolean }): Html {
  const { article, revision, site } = props.review;
  const here = paths.revision(article.id, revision.number);
  const live = article.live_revision ?? '';
  const byline = bylineStateOf(article);
  const schedule = (
    <>
      <input type="hidden" name="live_revision" value={live} form={PUBLISH_FORM} />
      <input type="hidden" name="byline" value={byline} form={PUBLISH_FORM} />
      <TimeFields
        name="time"
        zone={site.timeZone}
        typed={props.typed}
        form={PUBLISH_FORM}
        isRequired={!props.hasAskForm}
      />
      <button type="submit" form={PUBLISH_FORM} formaction={`${here}/schedule`}>
        {t('Schedule')}
      </button>
      <FieldProblem name="time" />
    </>
  );
  return (
    <div class="decision">
      {props.hasAskForm ? (
        <div class="actions">{schedule}</div>
      ) : (
        <form id={PUBLISH_FORM} method="post" action={`${here}/schedule`} class="actions">
          {schedule}
        </form>
      )}
      <Action
        to={`${here}/publish`}
        fields={[
          ['live_revision', live],
          ['byline', byline],
        ]}
        look="primary"
      >
        {t('Publish revision {number}', { number: revision.number })}
      </Action>
    </div>
  );
}

export function PublishForms({
  review,
  canPublish,
  canAsk,
  typed,
}: {
  review: Review;
  canPublish: boolean;
  canAsk: boolean;
  typed?: TypedForPublishing;
}): Html {
  if (!canPublish)
    return (
      <section class="card">
        <h2>{t('Ask for review')}</h2>
        <AskForm review={review} typed={typed} isOnlyWay />
      </section>
    );
  const hasAskText = (['note', 'publish_at'] as const).some((name) => typedValue(name) ?? typed?.[name]);
  return (
    <>
      {canAsk && (
        <details class="card" open={hasAskText}>
          <summary>{t('Have someone review it first')}</summary>
          <AskForm review={review} typed={typed} isOnlyWay={false} />
        </details>
      )}
      <PublishBar review={review} typed={typed} hasAskForm={canAsk} />
    </>
  );
}

/** For someone who can't take an article down themselves. */
export function AskToRemoveForm({ article: { id, status } }: { article: Article }): Html {
  const here = paths.editor(id);
  return (
    <details class="card" open={typedValue('note') !== undefined}>
      <summary>{t('Ask an editor to remove it')}</summary>
      <form method="post" action={`${here}/ask/delete`} class="stack">
        <AskerNoteField />
        <div class="actions">
          {status !== 'draft' && (
            <button type="submit" formaction={`${here}/ask/unpublish`}>
              {t('Ask to unpublish')}
            </button>
          )}
          <Submit label="Ask to delete" isPlain />
        </div>
      </form>
    </details>
  );
}

export function PendingNotice({ approval }: { approval: ArticleRequest | undefined }): Html {
  if (approval?.state !== 'pending') return raw('');
  return (
    <Notice kind="caution">
      {t('A request about this article is waiting.')} {endsWithSave(approval) && [t('Saving a change ends it.'), ' ']}
      <a href={adminPaths.review(approval.id)} data-needs-saved-text>
        {t('Review the request')}
      </a>
    </Notice>
  );
}
