import { CONTENT_FIELDS, type Content } from '../../../blog/articles/content.ts';
import type { Block } from '../../../blog/review/difference.ts';
import { offload } from '../../../blog/worker/pool.ts';
import type { Html } from '../../../web/document.tsx';
import { language, languageOf, type Phrase, t } from '../../../web/language.ts';

type Field = (typeof CONTENT_FIELDS)[number];

export const FIELD_LABELS: Record<Field, Phrase> = {
  title: 'Title',
  slug: 'Slug',
  summary: 'Summary',
  topics: 'Topics',
  cover_image: 'Cover image',
  body: 'Body',
};

function textOf(content: Content, field: Field): string {
  return field === 'topics' ? content.topics.join(', ') : (content[field] ?? '');
}

function BlockView({ block }: { block: Block }): Html {
  if (block.kind === 'skipped')
    return <div class="skipped">{t('{count} unchanged lines', { count: block.lines })}</div>;
  const Mark = block.kind === 'added' ? 'ins' : 'del';
  return (
    <div class={block.pieces.length > 1 ? block.kind : `${block.kind} whole`}>
      {block.pieces.map(({ text, isChanged }) => (isChanged ? <Mark>{text}</Mark> : text))}
    </div>
  );
}

/** Every field that a reader can see, each either compared or named as unchanged. */
export async function Changes(props: { before: Content; after: Content; unfolded?: string[] }): Promise<Awaited<Html>> {
  const { before, after, unfolded } = props;
  const changed = CONTENT_FIELDS.filter((field) => textOf(before, field) !== textOf(after, field));
  const compared = await Promise.all(
    changed.map((field) => offload('compareTexts', textOf(before, field), textOf(after, field), unfolded)),
  );
  const same = CONTENT_FIELDS.filter((field) => !changed.includes(field));
  return (
    <dl class="changes">
      {changed.map((field, index) => (
        <>
          <dt>{t(FIELD_LABELS[field])}</dt>
          <dd class="diff" data-field={field} lang={languageOf(textOf(after, field))}>
            {compared[index]?.map((block) => (
              <BlockView block={block} />
            ))}
          </dd>
        </>
      ))}
      {same.length > 0 && (
        <>
          <dt>{t('Unchanged')}</dt>
          <dd class="quiet">{same.map((field) => t(FIELD_LABELS[field])).join(language() === 'ja' ? '、' : ', ')}</dd>
        </>
      )}
    </dl>
  );
}
