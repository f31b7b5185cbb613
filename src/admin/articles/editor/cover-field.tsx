import { IMAGE_TYPES, nameImage } from '../../../blog/images/uploads.ts';
import { smallImagePath } from '../../../blog/markdown/image-sizes.ts';
import type { Html } from '../../../web/document.tsx';
import { t } from '../../../web/language.ts';
import { type AdminContext, readForm } from '../../layout/context.ts';
import { Field } from '../../layout/controls.tsx';
import { control, FieldProblem } from '../../layout/refused-form.tsx';

const THUMBNAIL_PIXELS = 352;

export interface CoverChoice {
  id: string;
  alt: string;
}

export function CoverField({ cover, choices }: { cover: string | null; choices: CoverChoice[] }): Html {
  return (
    <div class="cover-field">
      <Field label="Cover image" name="cover_image" hint={t('An image’s address, or what “Copy Markdown” gives.')}>
        <input {...control('cover_image')} value={cover ?? ''} placeholder="/images/…" />
      </Field>
      <details class="card" data-cover-picker>
        <summary>{t('Choose or upload a cover')}</summary>
        <div class="cover-choices">
          {choices.map(({ id, alt }) => {
            const { path } = nameImage(id, alt);
            return (
              <label>
                <input type="radio" name="cover_choice" value={path} />
                <img src={smallImagePath(id, THUMBNAIL_PIXELS)} alt={alt || t('Image')} loading="lazy" />
              </label>
            );
          })}
        </div>
        <Field
          label="Upload a cover"
          hint={
            <a href="/admin/images" target="_blank" rel="noopener">
              {t('See all images')}
            </a>
          }
        >
          <input type="file" {...control('cover_file')} accept={IMAGE_TYPES} />
        </Field>
      </details>
      <FieldProblem name="cover_file" />
    </div>
  );
}

/** The picker's choice, or else the typed address, which may be inside a Markdown image. */
export async function readCover(c: AdminContext): Promise<string | null> {
  const field = await readForm(c);
  const typed = field('cover_image').trim();
  const inMarkdown = typed.startsWith('![') && /^\]\(([^\s()]+)\)$/.exec(typed.slice(typed.lastIndexOf('](')))?.[1];
  return field('cover_choice') || inMarkdown || typed || null;
}
