import type { Context } from 'hono';
import type { Content } from '../core/content.ts';
import { TOPIC_SEPARATOR } from '../core/topics.ts';
import { languageOf } from '../views/article.tsx';
import type { Html } from '../views/document.tsx';
import { t } from '../views/language.ts';
import { Field, Submit } from './parts.tsx';
import { readForm } from './request.ts';

export const IMAGE_TYPES = 'image/png,image/jpeg,image/gif,image/webp,image/avif';

export function BodyField({ body }: { body: string }): Html {
  // HTML drops a line break that follows the tag, so the body's own first one needs another before it.
  return (
    <Field label="Body">
      <textarea name="body" rows={20} class="source" lang={languageOf(body)}>{`\n${body}`}</textarea>
    </Field>
  );
}

interface FormProps {
  content: Content;
  /** Under this name the browser keeps text that is not yet saved. */
  storageKey: string;
  baseRevision?: number;
  /** The content is itself what was typed, and was refused. */
  isUnsaved?: boolean;
}

/** A whole form as it is. `editor.js` adds CodeMirror, the preview and the keeping of unsaved text. */
export function ArticleForm({ content, storageKey, baseRevision, isUnsaved }: FormProps): Html {
  const words = {
    uploading: t('Uploading…'),
    signedOut: t('You are signed out. Your text is kept in this browser: save to sign in again.'),
    offline: t('The server did not answer. Your text is kept in this browser.'),
    notKept: t('This browser has no room to keep your text. Save it before you leave.'),
  };
  return (
    <form
      method="post"
      enctype="multipart/form-data"
      class="stack"
      autocomplete="off"
      data-editor={storageKey}
      data-unsaved={isUnsaved}
      data-words={JSON.stringify(words)}
    >
      <div class="notice caution actions" data-restored hidden>
        {t('Text that you had not saved is back in the form.')}
        <button type="button">{t('Discard it')}</button>
      </div>
      {baseRevision && <input type="hidden" name="base_revision" value={baseRevision} />}
      <Field label="Title">
        <input name="title" value={content.title} required />
      </Field>
      <div class="writing">
        <BodyField body={content.body} />
        <section class="live-preview" aria-label={t('Preview')} tabindex={0} hidden>
          <div class="prose" />
        </section>
      </div>
      <div data-problems role="status" />
      <Field label="Add an image" hint={t('You can also paste or drop one into the body.')}>
        <input type="file" name="image" accept={IMAGE_TYPES} />
      </Field>
      <Field label="Summary">
        <input name="summary" value={content.summary} />
      </Field>
      <div class="pair">
        <Field label="Slug">
          <input name="slug" value={content.slug} placeholder={baseRevision ? undefined : t('Made from the title')} />
        </Field>
        <Field label="Topics">
          <input name="topics" value={content.topics.join(', ')} placeholder={t('Separated by commas')} />
        </Field>
      </div>
      <Field label="Cover image">
        <input name="cover_image" value={content.cover_image ?? ''} placeholder="/images/…" />
      </Field>
      <div class="decision">
        <small>{t('Readers see nothing of it until it is published.')}</small>
        <Submit label="Save draft" />
      </div>
    </form>
  );
}

export async function readArticleForm(c: Context): Promise<Content> {
  const field = await readForm(c);
  return {
    title: field('title'),
    slug: field('slug').trim(),
    summary: field('summary'),
    topics: field('topics')
      .split(TOPIC_SEPARATOR)
      .map((name) => name.trim())
      .filter(Boolean),
    cover_image: field('cover_image') || null,
    body: field('body'),
  };
}

/** A text area forgets how lines ended. Without this, fixing one word of a CRLF body would change every line. */
export function withLineEndingsOf(original: string, typed: string): string {
  if (original.replace(/\r\n?/g, '\n') === typed) return original;
  return original.includes('\r\n') && !/(?<!\r)\n/.test(original) ? typed.replaceAll('\n', '\r\n') : typed;
}
