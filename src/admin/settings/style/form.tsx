import type { Child } from 'hono/jsx';
import { formatCount } from '../../../base/text.ts';
import { guideWith } from '../../../blog/style/guide.ts';
import { STYLE_LIMITS } from '../../../blog/style/limits.ts';
import {
  fingerprintOf,
  getStyle,
  type HouseStyle,
  type PrhFile,
  type PrhReport,
  type StyleChanges,
  saveStyle,
  TEXT_FIELDS,
  type TextField,
} from '../../../blog/style/style.ts';
import { type Html, Notice } from '../../../web/document.tsx';
import { chosenFiles, readFormData } from '../../../web/form-body.ts';
import { languageOf, type Phrase, t, translate } from '../../../web/language.ts';
import { type AdminContext, readForm } from '../../layout/context.ts';
import { Field, Submit } from '../../layout/controls.tsx';
import { page } from '../../layout/page.tsx';
import { Heading, Untrusted } from '../../layout/parts.tsx';
import { control, refusedStatus, typedValue, typedValues } from '../../layout/refused-form.tsx';
import { redirectWithNotice } from '../../layout/success-notice.tsx';
import { TextArea } from '../../layout/text-area.tsx';
import { JAPANESE_CHECKS, PURPOSE, StyleText } from './reading.tsx';

const PATH = '/admin/settings/style';

const EXAMPLES: [string, Phrase][] = [
  ['サーバ → サーバー', 'Finds the word, but not within a longer one such as サーバント.'],
  ['→ GitHub', 'Finds any other case or width, such as Github.'],
  ['/(\\d+)ヶ月/ → $1か月', 'A regular expression, with its group.'],
  ['Twitter → X # 2023年に改称', 'The note after # is shown with the finding.'],
];

/** After a refusal it keeps what was typed. After a conflict it also shows the other text, which a save then replaces. */
function StyleField(props: { name: TextField; label: Phrase; saved: string; rows: number; hint: Child }): Html {
  const { name, label, saved, rows, hint } = props;
  const [typed, started, current] = [typedValue(name), typedValue(`${name}-shown`), fingerprintOf(saved)];
  const isEdited = typed !== undefined && fingerprintOf(typed) !== started;
  const showsConflict = isEdited && started !== current && refusedStatus() === 409;
  const text = isEdited ? typed : saved;
  return (
    <>
      <input type="hidden" name={`${name}-shown`} value={isEdited && !showsConflict ? started : current} />
      <Field label={label} name={name} hint={hint}>
        <TextArea {...control(name)} rows={rows} lang={languageOf(text)} spellcheck={false} text={text} />
      </Field>
      {showsConflict && (
        <div>
          <strong>{t('As it is saved now')}</strong>
          <StyleText text={saved} />
        </div>
      )}
    </>
  );
}

function TermsHint({ style }: { style: HouseStyle }): Html {
  const { termCount, listedCount } = guideWith(style);
  return (
    <>
      {termCount > 0 && <strong>{t('Terms saved: {count}.', { count: formatCount(termCount) })} </strong>}
      {t(
        'One to a line, as wrong → right, up to {limit}. You can also use -> or a tab, so two columns of a spreadsheet can be pasted.',
        { limit: formatCount(STYLE_LIMITS.termCount) },
      )}{' '}
      {listedCount < termCount &&
        t('The guide for AI apps has room for the first {listed} of the {count} terms. Saving checks them all.', {
          listed: formatCount(listedCount),
          count: formatCount(termCount),
        })}
    </>
  );
}

function Examples(): Html {
  return (
    <details class="term-examples">
      <summary>{t('Ways to write a term')}</summary>
      <dl>
        {EXAMPLES.map(([example, meaning]) => [
          <dt>
            <code lang={languageOf(example)}>{example}</code>
          </dt>,
          <dd>{t(meaning)}</dd>,
        ])}
      </dl>
    </details>
  );
}

function JapaneseSwitch({ isOn }: { isOn: boolean }): Html {
  const typed = typedValues('japanese')?.length;
  const isEdited = typed !== undefined && String(typed > 0) !== typedValue('japanese-shown');
  return (
    <div class="choices">
      <input type="hidden" name="japanese-shown" value={String(isEdited ? !typed : isOn)} />
      <label>
        <input type="checkbox" name="japanese" checked={isEdited ? !!typed : isOn} />
        {t('Check Japanese for common slips')}
      </label>
      <small>{t(JAPANESE_CHECKS)}</small>
    </div>
  );
}

function PrhField(): Html {
  return (
    <Field
      label="Add terms from prh files"
      name="prh"
      hint={t('They are added when you save. Choose a file together with those that it imports.')}
    >
      <input type="file" {...control('prh')} accept=".yml,.yaml" multiple />
      {chosenFiles(typedValues('prh')).length > 0 && <strong>{t('Choose the files again.')}</strong>}
    </Field>
  );
}

function ImportReport({ report: { added, known, leftOut } }: { report: PrhReport }): Html {
  return (
    <>
      <Notice kind="done">
        {t('Saved. Terms added: {added}. In the list already: {known}.', {
          added: formatCount(added),
          known: formatCount(known),
        })}
      </Notice>
      {leftOut.length > 0 && (
        <div class="notice caution left-out">
          {t('Not taken from the files: {count}', { count: formatCount(leftOut.length) })}
          <ul tabindex={0}>
            {leftOut.map((reason) => (
              <li>
                <Untrusted text={translate(reason)} />
              </li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}

export async function showStyleForm(c: AdminContext, report?: PrhReport): Promise<Response> {
  const style = await getStyle(c.var.blog, c.var.person);
  const rulesHint = t('Free text, up to {limit} characters: tone, structure, what to leave out.', {
    limit: formatCount(STYLE_LIMITS.rules),
  });
  return page(
    c,
    t('House style'),
    <>
      {report && <ImportReport report={report} />}
      <Heading>{t('House style')}</Heading>
      <p class="quiet">{t(PURPOSE)}</p>
      <form method="post" action={PATH} enctype="multipart/form-data" class="stack" autocomplete="off">
        <StyleField name="rules" label="The team’s rules" saved={style.rules} rows={8} hint={rulesHint} />
        <StyleField name="terms" label="Terms" saved={style.terms} rows={12} hint={<TermsHint style={style} />} />
        <Examples />
        <PrhField />
        <JapaneseSwitch isOn={style.checksJapanese} />
        <div class="actions">
          <Submit label="Save" />
        </div>
      </form>
    </>,
  );
}

async function readFile(file: File): Promise<PrhFile> {
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** Only what this person changed, since another may have saved the rest meanwhile. */
async function readChanges(c: AdminContext): Promise<StyleChanges> {
  const [field, form] = [await readForm(c), await readFormData(c)];
  const edited = TEXT_FIELDS.filter((name) => form.has(name) && fingerprintOf(field(name)) !== field(`${name}-shown`));
  const checksJapanese = form.has('japanese');
  return {
    ...Object.fromEntries(edited.map((name) => [name, field(name)])),
    ...(field('japanese-shown') === String(!checksJapanese) && { checksJapanese }),
    fingerprints: Object.fromEntries(edited.map((name) => [name, field(`${name}-shown`) || undefined])),
    prhFiles: await Promise.all(chosenFiles(form.getAll('prh')).map(readFile)),
  };
}

export async function saveStyleForm(c: AdminContext): Promise<Response> {
  const changes = await readChanges(c);
  const report = await saveStyle(c.var.blog, c.var.person, changes);
  // The report is too long for a redirect to carry. A reload sends the files again, which adds nothing.
  return changes.prhFiles?.length ? showStyleForm(c, report) : redirectWithNotice(c, PATH, 'saved');
}
