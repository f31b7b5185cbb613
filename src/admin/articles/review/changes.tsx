import type { Child } from 'hono/jsx';
import type { Block } from '../../../base/difference.ts';
import type { ContentField } from '../../../blog/articles/content.ts';
import { CONTENT_FIELDS, type Content, fieldText } from '../../../blog/articles/content.ts';
import { offload } from '../../../blog/worker/pool.ts';
import type { Html } from '../../../web/document.tsx';
import { languageOf, listSeparator, type Phrase, t } from '../../../web/language.ts';
import { BlockView } from '../../layout/difference.tsx';

export const FIELD_LABELS: Record<ContentField, Phrase> = {
  title: 'Title',
  slug: 'Slug',
  summary: 'Summary',
  topics: 'Topics',
  cover_image: 'Cover image',
  body: 'Body',
};

export interface ChangedField {
  field: ContentField;
  blocks: Block[];
  language: string | undefined;
}

export function compareContent(before: Content, after: Content, unfolded?: string[]): Promise<ChangedField[]> {
  const changed = CONTENT_FIELDS.filter((field) => fieldText(before, field) !== fieldText(after, field));
  return Promise.all(
    changed.map(async (field) => ({
      field,
      blocks: await offload('compareTexts', fieldText(before, field), fieldText(after, field), unfolded),
      language: languageOf(fieldText(after, field)),
    })),
  );
}

/** Every field that a reader can see, each either compared or named as unchanged. */
export function ChangeList(props: {
  changed: (ChangedField & { content?: Child })[];
  /** Fields whose changes are shown in another place. */
  elsewhere?: ContentField[];
}): Html {
  const { changed, elsewhere = [] } = props;
  const notSame = [...changed.map(({ field }) => field), ...elsewhere];
  const same = CONTENT_FIELDS.filter((field) => !notSame.includes(field));
  return (
    <dl class="changes">
      {changed.map(({ field, blocks, language, content }) => (
        <>
          <dt>{t(FIELD_LABELS[field])}</dt>
          <dd class={content ? 'diff numbered' : 'diff'} data-field={field} lang={language}>
            {content ?? blocks.map((block) => <BlockView block={block} />)}
          </dd>
        </>
      ))}
      {same.length > 0 && (
        <>
          <dt>{t('Unchanged')}</dt>
          <dd class="quiet">{same.map((field) => t(FIELD_LABELS[field])).join(listSeparator())}</dd>
        </>
      )}
    </dl>
  );
}

export async function Changes(props: { before: Content; after: Content; unfolded?: string[] }): Promise<Awaited<Html>> {
  return <ChangeList changed={await compareContent(props.before, props.after, props.unfolded)} />;
}
