// The note, the fix and the buttons are one form, so that whichever button is pressed, all that was typed is sent.
import type { Child } from 'hono/jsx';
import { LIMITS } from '../../base/fields.ts';
import type { Content } from '../../blog/articles/content.ts';
import { paths } from '../../blog/paths.ts';
import { type Html, Notice } from '../../web/document.tsx';
import { t } from '../../web/language.ts';
import { BodyField } from '../articles/editor/form.tsx';
import { Field, IgnoreEnter, Submit } from '../layout/parts.tsx';
import { control } from '../layout/refused-form.tsx';

export type Fix = Pick<Content, 'title' | 'summary' | 'body'>;

/** What a reviewer sent with a decision that was refused. */
export interface Typed {
  note: string;
  fix: Fix | undefined;
}

function FixFields({ fix }: { fix: Fix }): Html {
  return (
    <>
      <Field label="Title" name="title">
        <input {...control('title')} value={fix.title} />
      </Field>
      <Field label="Summary" name="summary">
        <input {...control('summary')} value={fix.summary} />
      </Field>
      <BodyField body={fix.body} />
    </>
  );
}

function NoteField({ note }: { note: string }): Html {
  return (
    <textarea
      name="note"
      rows={2}
      maxlength={LIMITS.note}
      aria-label={t('Note')}
      placeholder={t('Note for the agent (optional)')}
      data-key="r"
    >{`\n${note}`}</textarea>
  );
}

export function DecisionForm(props: {
  id: string;
  /** Under this name the browser keeps what is typed. It ends with the request's id. */
  storageKey: string;
  /** The text that a fix starts from, if one can be made. */
  fixable: Fix | undefined;
  typed: Typed | undefined;
  seen: string | undefined;
  canApprove: boolean;
  children: Child;
}): Html {
  const { id, storageKey, fixable, typed, seen, canApprove, children } = props;
  const here = paths.review(id);
  const fix = typed?.fix ?? fixable;
  return (
    <form
      method="post"
      action={`${here}/reject`}
      enctype="multipart/form-data"
      autocomplete="off"
      data-decision={storageKey}
    >
      <IgnoreEnter />
      {seen !== undefined && <input type="hidden" name="seen" value={seen} />}
      {fix && (
        <details
          class="card"
          open={!!typed?.fix}
          data-fix={t('You have changed the text. Use the button under your fix, or undo it first.')}
        >
          <summary data-key="e">{t('Fix a typo')}</summary>
          <div class="stack">
            <FixFields fix={fix} />
            <div class="actions">
              <button type="submit" class="primary" formaction={`${here}/fix`} disabled={!canApprove}>
                {t('Approve with my fix')}
              </button>
              <small>{t('Your text is saved as a new revision. If you reject, it stays a draft for the agent.')}</small>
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
export function UnsentText({ storageKey, typed }: { storageKey: string; typed: Typed | undefined }): Html {
  const { note = '', fix } = typed ?? {};
  return (
    <form class="card stack" data-decision={storageKey} data-ended hidden={!note && !fix}>
      <IgnoreEnter />
      <Notice kind="caution">{t('What you typed was not sent. Copy what you still need.')}</Notice>
      <NoteField note={note} />
      <div class="stack" data-fix hidden={!fix}>
        <FixFields fix={fix ?? { title: '', summary: '', body: '' }} />
      </div>
    </form>
  );
}
