import type { Context } from 'hono';
import type { Content } from '../core/content.ts';
import { TOPIC_SEPARATOR } from '../core/topics.ts';
import { languageOf } from '../views/article.tsx';
import type { Html } from '../views/document.tsx';
import { readForm } from './request.ts';

export function ArticleForm({ content, baseRevision }: { content: Content; baseRevision?: number }): Html {
  return (
    <form method="post" enctype="multipart/form-data" class="stack" data-guard-unsaved>
      {baseRevision && <input type="hidden" name="base_revision" value={baseRevision} />}
      <label>
        Title
        <input name="title" value={content.title} required />
      </label>
      <label>
        Body
        {/* HTML drops a line break that follows the tag, so the body's own first one needs another before it. */}
        <textarea name="body" rows={20} class="source" lang={languageOf(content.body)}>{`\n${content.body}`}</textarea>
      </label>
      <label>
        Add an image
        <input type="file" name="image" accept="image/png,image/jpeg,image/gif,image/webp,image/avif" />
        <small>Saving puts its Markdown at the end of the body.</small>
      </label>
      <label>
        Summary
        <input name="summary" value={content.summary} />
      </label>
      <div class="pair">
        <label>
          Slug
          <input name="slug" value={content.slug} placeholder={baseRevision ? undefined : 'Made from the title'} />
        </label>
        <label>
          Topics
          <input name="topics" value={content.topics.join(', ')} placeholder="Separated by commas" />
        </label>
      </div>
      <label>
        Cover image
        <input name="cover_image" value={content.cover_image ?? ''} placeholder="/images/…" />
      </label>
      <div class="actions">
        <button type="submit" class="primary">
          Save draft
        </button>
        <small>Readers see nothing of it until it is published.</small>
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
