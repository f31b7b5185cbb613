import type { Admin } from '../../../accounts/people/admins.ts';
import type { Content } from '../../../blog/articles/content.ts';
import type { EditorSave } from '../../../blog/articles/editing.ts';
import { TOPIC_SEPARATOR } from '../../../blog/articles/topic-names.ts';
import { IMAGE_TYPES } from '../../../blog/images/uploads.ts';
import type { FetchOffer } from '../../../blog/links/offer.ts';
import { paths } from '../../../blog/paths.ts';
import type { Html } from '../../../web/document.tsx';
import { languageOf, type Phrase, t } from '../../../web/language.ts';
import { type AdminContext, readForm } from '../../layout/context.ts';
import { Field, IgnoreEnter, Submit } from '../../layout/controls.tsx';
import { FormKey } from '../../layout/form-key.tsx';
import { control } from '../../layout/refused-form.tsx';
import { TextArea } from '../../layout/text-area.tsx';
import { FetchPanel } from '../links/fetch-panel.tsx';
import { type CoverChoice, CoverField, readCover } from './cover-field.tsx';
import { editorWords } from './words.ts';

export const EDITOR_FORM = 'editorForm';

/** Under this name the browser keeps text that is not yet saved. */
export function storageKey(admin: Admin, id: number | `fix of ${number}` | 'new' | 'new page'): string {
  return `ringi ${admin.id} ${id}`;
}

/** For a page that can publish an article. If this browser has unsaved text of it, a script shows this and asks first. */
export function UnsavedTextNotice({ admin, id, isFix }: { admin: Admin; id: number; isFix?: boolean }): Html {
  return (
    <div
      class="notice caution"
      role="status"
      data-if-unsaved={storageKey(admin, isFix ? `fix of ${id}` : id)}
      data-question={t('Publish without the text that you have not saved?')}
      hidden
    >
      {t('This browser has unsaved text of this article, which is not in this revision.')}{' '}
      <a href={isFix ? paths.fix(id) : paths.editor(id)}>{t('Go back to it')}</a>
    </div>
  );
}

export function BodyField({ body }: { body: string }): Html {
  return (
    <Field label="Body" name="body">
      <TextArea {...control('body')} rows={20} class="source" lang={languageOf(body)} text={body} />
    </Field>
  );
}

function LineField(props: {
  label: Phrase;
  name: string;
  value: string;
  placeholder?: string;
  required?: boolean;
}): Html {
  const { label, name, ...attributes } = props;
  return (
    <Field label={label} name={name}>
      <input {...control(name)} {...attributes} />
    </Field>
  );
}

export interface ArticleFormProps {
  content: Content;
  /** The revision that a save goes on top of. Without one, a save makes a new article. */
  base?: { id: number; revision: number };
  /** The save that met overlaps. The browser keeps it with the text, so that a later save asks about them again. */
  asked?: EditorSave;
  /** The content is itself what was typed, and was not saved. */
  isUnsaved?: boolean;
  /** The text was typed for an article that is erased or in the trash, so a save makes a new one. */
  isOrphan?: boolean;
  /** It holds the live or scheduled text, and a save makes a fix of that. */
  isFix?: boolean;
  offer?: FetchOffer;
}

export function EditorFetchPanel({ offer }: { offer: FetchOffer }): Html {
  return <FetchPanel offer={offer} form={EDITOR_FORM} savesFirst />;
}

/** A whole form as it is. `editor.js` adds CodeMirror, the preview and the keeping of unsaved text. */
export function ArticleForm(
  props: ArticleFormProps & { storageKey: string; isPage: boolean; covers: CoverChoice[] },
): Html {
  const { content, base, asked, isUnsaved, isOrphan, isFix, offer } = props;
  const savesTo = isFix ? paths.fix : paths.editor;
  return (
    <form
      id={EDITOR_FORM}
      method="post"
      action={base && !isOrphan ? savesTo(base.id) : paths.newArticle(props.isPage ? 'page' : 'article')}
      enctype="multipart/form-data"
      class="stack"
      autocomplete="off"
      data-editor={props.storageKey}
      data-unsaved={isUnsaved}
      data-orphan={isOrphan}
      data-words={JSON.stringify(editorWords())}
    >
      <IgnoreEnter />
      <div class="notice caution actions" data-restored hidden>
        {t('Text that you had not saved is back in the form.')}
        <button type="button">{t('Discard it')}</button>
      </div>
      <div class="notice caution actions" data-set-aside hidden>
        {t('This browser still has unsaved text from before the restore.')}
        <button type="button" value="use">
          {t('Bring it back')}
        </button>
        <button type="button" value="discard">
          {t('Throw it away')}
        </button>
      </div>
      <input type="hidden" name="base_revision" value={base?.revision} />
      <input type="hidden" name="asked" value={asked && JSON.stringify(asked)} />
      <FormKey />
      <LineField label="Title" name="title" value={content.title} required />
      <div class="writing">
        <BodyField body={content.body} />
        <section class="live-preview" aria-label={t('Preview')} tabindex={0} hidden>
          <div class="public-look">
            <div class="prose" />
          </div>
        </section>
      </div>
      {!isFix && <div data-saved-part="fetch">{offer && <EditorFetchPanel offer={offer} />}</div>}
      <Field label="Add an image" name="image" hint={t('You can also paste or drop one into the body.')}>
        <input type="file" {...control('image')} accept={IMAGE_TYPES} />
      </Field>
      <LineField label="Summary" name="summary" value={content.summary} />
      <div class="pair">
        <LineField
          label="Slug"
          name="slug"
          value={content.slug}
          placeholder={props.isPage ? 'about' : base ? undefined : t('Made from the title')}
          required={props.isPage}
        />
        {!props.isPage && (
          <LineField
            label="Topics"
            name="topics"
            value={content.topics.join(', ')}
            placeholder={t('Separated by commas')}
          />
        )}
      </div>
      <CoverField cover={content.cover_image} choices={props.covers} />
      <div class="decision save-bar">
        <div>
          <div data-problems role="status" />
          <div data-save-state role="status" />
          <small>{t('Readers see nothing of it until it is published.')}</small>
        </div>
        <Submit label={isOrphan ? 'Save as a new article' : isFix ? 'Save the fix' : 'Save draft'} />
      </div>
    </form>
  );
}

export async function readArticleForm(c: AdminContext): Promise<Content> {
  const field = await readForm(c);
  return {
    title: field('title'),
    slug: field('slug').trim(),
    summary: field('summary'),
    topics: field('topics')
      .split(TOPIC_SEPARATOR)
      .map((name) => name.trim())
      .filter(Boolean),
    cover_image: await readCover(c),
    body: field('body'),
  };
}
