// Asks about the places that a person and someone else both changed.
import { z } from 'zod';
import { revealInvisibles } from '../../../base/invisible.ts';
import type { Revision } from '../../../blog/articles/articles.ts';
import type { EditorSave } from '../../../blog/articles/editing.ts';
import type { Overlap } from '../../../blog/articles/text/merge.ts';
import { type Html, Notice } from '../../../web/document.tsx';
import { readFormData, unreadableForm } from '../../../web/form-body.ts';
import { languageOf, t } from '../../../web/language.ts';
import { type AdminContext, readForm } from '../../layout/context.ts';
import { FIELD_LABELS } from '../review/changes.tsx';
import { SavedBy } from '../revision-facts.tsx';
import { EDITOR_FORM } from './form.tsx';

const CHOICE_PREFIX = 'overlap-';

const ASKED = z.object({
  id: z.int(),
  base_revision: z.int32(),
  content: z.object({
    title: z.string(),
    slug: z.string(),
    summary: z.string(),
    topics: z.array(z.string()),
    cover_image: z.string().nullable(),
    body: z.string(),
  }),
});

function Version({ overlap, side }: { overlap: Overlap; side: 'mine' | 'theirs' }): Html {
  const text = revealInvisibles(overlap[side]);
  return (
    <label class={side}>
      <span>
        <input
          type="radio"
          form={EDITOR_FORM}
          name={CHOICE_PREFIX + overlap.id}
          value={side}
          checked={side === 'mine'}
        />{' '}
        {t(side === 'mine' ? 'Keep mine' : 'Take theirs')}
      </span>
      {text ? (
        <span class="version" lang={languageOf(text)}>
          {side === 'mine' ? text : <ins>{text}</ins>}
        </span>
      ) : (
        <small>{t('Nothing here')}</small>
      )}
    </label>
  );
}

/** Its controls belong to the article's form, which holds the merged text with the person's own versions. */
export function Overlaps({ theirs, overlaps }: { theirs: Revision; overlaps: Overlap[] }): Html {
  return (
    <section data-overlaps>
      <Notice kind="problem">
        {t(
          'Someone saved revision {number} while you were editing, and you both changed the places below. Choose a version of each, and save. All other changes are already merged in the form.',
          { number: theirs.number },
        )}{' '}
        {t('If you edit one of those places in the form, your edit is saved whichever you choose.')}{' '}
        <small>
          <SavedBy revision={theirs} />
        </small>
      </Notice>
      {overlaps.map((overlap) => (
        <fieldset class="overlap">
          <legend>
            {t(FIELD_LABELS[overlap.field])} {overlap.line && t('line {line}', { line: overlap.line })}
          </legend>
          <div class="pair">
            <Version overlap={overlap} side="mine" />
            <Version overlap={overlap} side="theirs" />
          </div>
        </fieldset>
      ))}
    </section>
  );
}

/** The save that met overlaps, if this form's text came out of one. */
export async function readAsked(c: AdminContext): Promise<EditorSave | undefined> {
  const json = (await readForm(c))('asked');
  try {
    return json ? ASKED.parse(JSON.parse(json)) : undefined;
  } catch {
    throw unreadableForm();
  }
}

/** The ids of the overlaps at which the person takes the other version. Nothing if the page did not ask. */
export async function readChoices(c: AdminContext): Promise<string[] | undefined> {
  const choices = [...(await readFormData(c))].filter(([name]) => name.startsWith(CHOICE_PREFIX));
  if (!choices.length) return undefined;
  return choices.flatMap(([name, side]) => (side === 'theirs' ? name.slice(CHOICE_PREFIX.length) : []));
}
