import type { Admin } from '../../../accounts/people/admins.ts';
import { Refusal } from '../../../base/refusal.ts';
import { localTimeIn } from '../../../base/time.ts';
import type { Article } from '../../../blog/articles/articles.ts';
import { paths } from '../../../blog/paths.ts';
import type { GivenCorrection } from '../../../blog/publishing/corrections/corrections.ts';
import type { Html } from '../../../web/document.tsx';
import { t } from '../../../web/language.ts';
import { type AdminContext, idParam, readForm } from '../../layout/context.ts';
import { IgnoreEnter, InputField, SelectField, Submit } from '../../layout/controls.tsx';
import { keptInput, typedValue } from '../../layout/refused-form.tsx';
import { AskerNoteField } from '../publishing/forms.tsx';
import { readTypedTime } from '../typed-time.ts';

export function CorrectionForm(props: { article: Article; admins: Admin[]; timeZone: string; asks: boolean }): Html {
  const { article, admins, asks } = props;
  const { id, status, published_at, author_id, byline } = article;
  const zone = typedValue('zone') ?? props.timeZone;
  const shown = {
    date: published_at ? localTimeIn(props.timeZone, published_at).slice(0, 16) : '',
    admin: author_id ?? '',
    name: byline ?? '',
  };
  const isLive = status === 'published';
  const dateHint = [
    t('In the blog’s time zone, {zone}.', { zone }),
    !isLive && t('If empty, it is dated when it goes live.'),
  ];
  const people = admins.map(({ id, name, email }): [string, string] => [id, `${name} · ${email}`]);
  return (
    <form method="post" action={paths.correction(id)} class="card stack narrow">
      <IgnoreEnter />
      <input type="hidden" name="zone" value={zone} />
      <input type="hidden" {...keptInput('shown', String(new URLSearchParams(shown)))} />
      <InputField
        label="Date"
        name="date"
        type="datetime-local"
        value={shown.date}
        max="9999-01-01T00:00"
        hint={dateHint.filter(Boolean).join(' ')}
        required={isLive}
      />
      <SelectField label="Author" name="admin" value={shown.admin} options={[['', t('The name below')], ...people]} />
      <InputField
        label="Another name"
        name="name"
        value={shown.name}
        hint={t('For someone who has no account. With no name here either, the article shows no author.')}
      />
      {asks && <AskerNoteField />}
      <Submit label={asks ? 'Ask for review' : 'Save'} />
    </form>
  );
}

/** Only what this person changed, since another may have corrected the rest meanwhile. */
export async function readCorrection(c: AdminContext): Promise<GivenCorrection> {
  const field = await readForm(c);
  const shown = new URLSearchParams(field('shown'));
  const isChanged = (name: string): boolean => field(name) !== shown.get(name);
  const [adminId, name] = [field('admin'), field('name').trim()];
  const hasChosenAdmin = isChanged('admin') && !!adminId;
  const hasTypedName = isChanged('name') && !!name;
  if (hasChosenAdmin && hasTypedName) throw new Refusal('correction.two_authors', {}, 'invalid', 'name');

  const given: GivenCorrection = { id: idParam(c), note: field('note') };
  if (isChanged('date')) given.date = await readTypedTime(c, 'date');
  if (isChanged('admin') || isChanged('name')) given.author = adminId && !hasTypedName ? { adminId } : { name };
  if (given.date === undefined && !given.author) throw new Refusal('correction.empty', {});
  return given;
}
