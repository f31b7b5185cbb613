// The note, the fix and the buttons are one form, so that whichever button is pressed, all that was typed is sent.

import type { Child } from 'hono/jsx';
import { MAX_NOTE_LENGTH } from '../../approvals/notes.ts';
import { obstacleToReject, obstacleToStamp, positionOf } from '../../approvals/routes/progress.ts';
import { needsTwoPeople } from '../../approvals/routes/route.ts';
import { message } from '../../base/message.ts';
import { type Html, Notice } from '../../web/document.tsx';
import type { Phrase } from '../../web/language.ts';
import { t, translate } from '../../web/language.ts';
import { adminPaths } from '../../web/paths.ts';
import { IgnoreEnter } from '../layout/controls.tsx';
import { TextArea } from '../layout/text-area.tsx';
import type { RequestPage } from './request-view.ts';

export const DECISION_FORM = 'decisionForm';

function NoteField({ note, form }: { note: string; form?: string }): Html {
  return (
    <TextArea
      name="note"
      form={form}
      rows={2}
      maxlength={MAX_NOTE_LENGTH}
      aria-label={t('Note')}
      placeholder={t('Note (optional)')}
      data-key="r"
      text={note}
    />
  );
}

/** Under this name the browser keeps what is typed. It ends with the request's id. */
function storageKeyOf({ c, approval }: RequestPage): string {
  return `ringi decision ${c.var.admin.id} ${approval.id}`;
}

/** The browser has kept those only under the earlier round's name. */
function carriedFields({ typed }: RequestPage): string | undefined {
  return typed?.isCarried ? ['note', ...Object.keys(typed.fix ?? {})].join(' ') : undefined;
}

interface DecisionProps {
  page: RequestPage;
  /** For a request that can be fixed. */
  fix?: { fields: Child; hint: Phrase };
  seen?: string;
  /** False if something about the subject stands in the way, whoever stamps. */
  isReady?: boolean;
  /** Stays in sight with the buttons. */
  reminder?: Child;
}

function FixCard({ page, fix, isReady = true }: DecisionProps & Required<Pick<DecisionProps, 'fix'>>): Html {
  const { c, approval, progress, typed } = page;
  const canStamp = !obstacleToStamp(progress, c.var.admin.id);
  return (
    <details class="card" open={!!typed?.fix} data-fix={translate(message('request.fix_not_sent', {}))}>
      <summary data-key="e">{t('Fix a typo')}</summary>
      <div class="stack">
        {fix.fields}
        <div class="actions">
          {canStamp && (
            <button
              type="submit"
              class="primary"
              formaction={`${adminPaths.review(approval.id)}/fix`}
              disabled={!isReady}
            >
              {t('Approve with my fix')}
            </button>
          )}
          <small>
            {t(fix.hint)}{' '}
            {canStamp &&
              needsTwoPeople(approval.route) &&
              t('Nobody else has seen your fix, so it starts the route again.')}
          </small>
        </div>
      </div>
    </details>
  );
}

/** Its controls belong to the form at the top of the page, since the comments between them have forms of their own. */
function DecisionBar({ page: { c, approval, progress, typed }, isReady = true, reminder }: DecisionProps): Html {
  const canStamp = !obstacleToStamp(progress, c.var.admin.id);
  return (
    <div class={canStamp ? 'decision' : 'decision out-of-turn'}>
      <NoteField note={typed?.note ?? ''} form={DECISION_FORM} />
      <button type="submit" form={DECISION_FORM}>
        {t('Reject')}
      </button>
      {canStamp && (
        <button
          type="submit"
          form={DECISION_FORM}
          class="primary"
          formaction={`${adminPaths.review(approval.id)}/approve`}
          disabled={!isReady}
          data-key="a"
        >
          {t('Approve')}
        </button>
      )}
      {reminder}
    </div>
  );
}

/** Someone who is not on the route gets no form, only what they typed while they were. */
export function DecisionForm({ children, ...props }: DecisionProps & { children: Child }): Html {
  const { page, fix, seen } = props;
  if (obstacleToReject(page.progress, page.c.var.admin.id))
    return (
      <div class="deciding">
        <UnsentText page={page} fixFields={fix?.fields} />
        {children}
      </div>
    );
  return (
    <div class="deciding">
      <form
        id={DECISION_FORM}
        method="post"
        action={`${adminPaths.review(page.approval.id)}/reject`}
        enctype="multipart/form-data"
        autocomplete="off"
        data-decision={storageKeyOf(page)}
        data-carried={carriedFields(page)}
      >
        <IgnoreEnter />
        {seen !== undefined && <input type="hidden" name="seen" value={seen} />}
        <input type="hidden" name="position" value={positionOf(page.progress)} />
        {fix && <FixCard {...props} fix={fix} />}
      </form>
      {children}
      <DecisionBar {...props} />
    </div>
  );
}

/** For a decision that can no longer be sent. `decision.js` fills it with what this browser kept. */
export function UnsentText({ page, fixFields }: { page: RequestPage; fixFields?: Child }): Html {
  const { note = '', fix } = page.typed ?? {};
  return (
    <form class="card stack" data-decision={storageKeyOf(page)} data-ended hidden={!note && !fix}>
      <IgnoreEnter />
      <Notice kind="caution">{t('What you typed was not sent. Copy what you still need.')}</Notice>
      <NoteField note={note} />
      <div class="stack" data-fix hidden={!fix}>
        {fixFields}
      </div>
    </form>
  );
}
