// What comments on an article have beyond others: a place in its text.

import { raw } from 'hono/html';
import type { Thread } from '../../../approvals/comments/comments.ts';
import { CONTENT_FIELDS } from '../../../blog/articles/content.ts';
import type { TextPointer } from '../../../blog/review/comments/anchors.ts';
import type { CommentPlace } from '../../../blog/review/comments/places.ts';
import type { Html } from '../../../web/document.tsx';
import type { Phrase } from '../../../web/language.ts';
import { t } from '../../../web/language.ts';
import { Comments } from '../../approvals/comments.tsx';
import type { RequestPage } from '../../approvals/request-view.ts';
import type { AdminContext } from '../../layout/context.ts';
import { readForm, toId } from '../../layout/context.ts';
import { FieldProblem, keptInput } from '../../layout/refused-form.tsx';
import { FIELD_LABELS } from './changes.tsx';

export function PlaceLabel({ place }: { place: CommentPlace | undefined }): Html {
  if (!place) return raw('');
  const { field, line, isGone } = place;
  if (isGone) return <small class="gone">{t('This text has since been changed or removed:')}</small>;
  return <small>{line ? t('line {line}', { line }) : t(FIELD_LABELS[field])}</small>;
}

/** `comment-pointer.js` fills these in. Without it, a person types the line's number. */
function PointerFields({ revision }: { revision: number }): Html {
  return (
    <>
      <input type="hidden" name="revision" value={revision} />
      {['field', 'selected', 'occurrence'].map((name) => (
        <input type="hidden" {...keptInput(name)} />
      ))}
      <blockquote data-quote hidden />
      <label class="line-field">
        {t('Line (optional)')}
        <input type="number" {...keptInput('line')} min="1" />
      </label>
      <FieldProblem name="line" />
      <template data-selection-button>{t('Comment on the selection')}</template>
    </>
  );
}

export async function readPointer(c: AdminContext): Promise<TextPointer | undefined> {
  const value = await readForm(c);
  const field = CONTENT_FIELDS.find((known) => known === value('field')) ?? 'body';
  const [selected, line] = [value('selected').trim(), value('line')];
  if (field === 'body' && !selected && !line) return undefined;
  const occurrence = Math.max(0, Math.trunc(Number(value('occurrence'))) || 0);
  return { revision: toId(value('revision')), field, line: Number(line), selected, occurrence };
}

export function TextComments(props: {
  page: RequestPage;
  threads: Thread[];
  places: Map<string, CommentPlace>;
  /** The revision that the page shows, if comments can point at it. */
  revision: number | undefined;
  hint: Phrase;
}): Html {
  const { page, threads, places, revision, hint } = props;
  return (
    <Comments
      page={page}
      threads={threads}
      placeOf={({ id }) => <PlaceLabel place={places.get(id)} />}
      pointing={revision ? { fields: <PointerFields revision={revision} />, hint } : undefined}
    />
  );
}
