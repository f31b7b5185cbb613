// The note, the fix and the buttons are one form, so that whichever button is pressed, all that was typed is sent.

import type { Child } from 'hono/jsx';
import { MAX_NOTE_LENGTH } from '../../approvals/decisions.ts';
import { message } from '../../base/message.ts';
import { type Html, Notice } from '../../web/document.tsx';
import type { Phrase } from '../../web/language.ts';
import { t, translate } from '../../web/language.ts';
import { adminPaths } from '../../web/paths.ts';
import { IgnoreEnter, Submit } from '../layout/controls.tsx';
import type { RequestPage } from './request-view.ts';

function NoteField({ note }: { note: string }): Html {
  return (
    <textarea
      name="note"
      rows={2}
      maxlength={MAX_NOTE_LENGTH}
      aria-label={t('Note')}
      placeholder={t('Note for the agent (optional)')}
      data-key="r"
    >{`\n${note}`}</textarea>
  );
}

/** Under this name the browser keeps what is typed. It ends with the request's id. */
function storageKeyOf({ c, approval }: RequestPage): string {
  return `ringi decision ${c.var.admin.id} ${approval.id}`;
}

export function DecisionForm(props: {
  page: RequestPage;
  /** For a request that can be fixed. */
  fix?: { fields: Child; hint: Phrase };
  seen?: string;
  canApprove?: boolean;
  children: Child;
}): Html {
  const { page, fix, seen, canApprove = true, children } = props;
  const { approval, typed } = page;
  const here = adminPaths.review(approval.id);
  return (
    <form
      method="post"
      action={`${here}/reject`}
      enctype="multipart/form-data"
      autocomplete="off"
      data-decision={storageKeyOf(page)}
    >
      <IgnoreEnter />
      {seen !== undefined && <input type="hidden" name="seen" value={seen} />}
      {fix && (
        <details class="card" open={!!typed?.fix} data-fix={translate(message('request.fix_not_sent', {}))}>
          <summary data-key="e">{t('Fix a typo')}</summary>
          <div class="stack">
            {fix.fields}
            <div class="actions">
              <button type="submit" class="primary" formaction={`${here}/fix`} disabled={!canApprove}>
                {t('Approve with my fix')}
              </button>
              <small>{t(fix.hint)}</small>
            </div>
          </div>
        </details>
      )}
      {children}
      <div class="decision">
        <NoteField note={typed?.note ?? ''} />
        <Submit label="Reject" isPlain />
        <button type="submit" class="primary" formaction={`${here}/approve`} disabled={!canApprove} data-key="a">
          {t('Approve')}
        </button>
      </div>
    </form>
  );
}

/** For a request that ended while its reviewer was typing. `decision.js` fills it with what this browser kept. */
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
