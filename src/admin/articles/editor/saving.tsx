import type { Child } from 'hono/jsx';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { Refusal } from '../../../base/refusal.ts';
import type { Content } from '../../../blog/articles/content.ts';
import { t } from '../../../web/language.ts';
import type { AdminContext } from '../../layout/context.ts';
import { Heading, Notices } from '../../layout/parts.tsx';
import { showRefused } from '../../layout/refused-form.tsx';
import { saveChosenImage } from '../images.tsx';
import type { ArticleFormProps } from './form.tsx';
import { editorPage } from './page.tsx';

/** Shows the form again with what was typed, so that a save that failed loses nothing. */
export function showUnsaved(
  c: AdminContext,
  form: ArticleFormProps,
  { explanation, status }: { explanation?: Child; status?: ContentfulStatusCode } = {},
): Promise<Response> {
  const title = t('Not saved');
  const above = [<Heading>{title}</Heading>, explanation];
  return editorPage(c, { title, above, form: { ...form, isUnsaved: true }, status });
}

/** The form is longer than a screen, so a field's message is at the top as well. */
export function showRefusedSave(c: AdminContext, error: unknown, form: ArticleFormProps): Promise<Response> {
  const explanation = error instanceof Refusal && error.field && <Notices kind="problem" messages={[error.reason]} />;
  return showRefused(c, error, () => showUnsaved(c, form, { explanation }));
}

/** Only a browser without scripts sends files with the form. */
export async function withChosenImages(c: AdminContext, content: Content): Promise<Content> {
  const image = await saveChosenImage(c, 'image');
  const cover = await saveChosenImage(c, 'cover_file');
  return {
    ...content,
    body: image ? `${content.body}${content.body && '\n\n'}${image.markdown}\n` : content.body,
    cover_image: cover?.path ?? content.cover_image,
  };
}
