import { Hono } from 'hono';
import { Refusal } from '../../../base/refusal.ts';
import { getTypedLook, saveLook, tryLook } from '../../../blog/look/editing.ts';
import type { TypedLook } from '../../../blog/look/typed-look.ts';
import { readLatest, readLiveArticle } from '../../../blog/publishing/live/live-articles.ts';
import { previewLook } from '../../../blog/site/look-preview.ts';
import { Document, type Html, Notice } from '../../../web/document.tsx';
import { statusOf } from '../../../web/failure.ts';
import { directivesFor, policyOf } from '../../../web/headers.ts';
import { type Phrase, t, translate } from '../../../web/language.ts';
import { type AdminContext, readForm, type SignedIn } from '../../layout/context.ts';
import { IgnoreEnter, Submit } from '../../layout/controls.tsx';
import { FormKey } from '../../layout/form-key.tsx';
import { page } from '../../layout/page.tsx';
import { Heading } from '../../layout/parts.tsx';
import { keptInput, showRefused } from '../../layout/refused-form.tsx';
import { redirectWithNotice } from '../../layout/success-notice.tsx';
import { LookFields } from './fields.tsx';
import { addChosenImages, changesIn, fingerprintOf, readLookForm, withEmptyRows } from './read-form.ts';

const PATH = '/admin/settings/look';
const PREVIEW_PATH = `${PATH}/preview`;
const FRAME = 'lookPreview';
const SUGGESTED_ARTICLES = 200;

/** Only the page goes to the server. The stylesheet sets the frame's width and mode. */
const SWITCHES: [name: string, ...options: [value: string, label: Phrase][]][] = [
  ['previewed', ['front', 'Front page'], ['article', 'Latest article'], ['card', 'Share card']],
  ['width', ['wide', 'Desktop'], ['narrow', 'Phone']],
  ['mode', ['light', 'Light'], ['dark', 'Dark']],
];

function Preview(): Html {
  return (
    <section class="look-preview" aria-label={t('Preview')}>
      <div class="actions">
        {SWITCHES.map(([name, ...options]) => (
          <div class="switch">
            {options.map(([value, label], index) => (
              <label>
                <input type="radio" name={name} value={value} checked={index === 0} />
                {t(label)}
              </label>
            ))}
          </div>
        ))}
        <button type="submit" formaction={PREVIEW_PATH} formtarget={FRAME} data-previews>
          {t('Update the preview')}
        </button>
      </div>
      <div class="screen">
        <p class="notice problem" role="status" data-problem hidden />
        <iframe name={FRAME} src={PREVIEW_PATH} title={t('Preview')} />
      </div>
    </section>
  );
}

/** They are saved all the same, since the page may be waiting for its approval. */
async function deadLinksIn(
  { var: { blog, person } }: AdminContext,
  { links, note, footer }: TypedLook,
): Promise<string[]> {
  const written = [...links.map(({ url }) => url), note, footer].join(' ');
  const dead = new Set<string>();
  for (const [path, slug = ''] of written.matchAll(/(?<![^\s(])\/(?:pages|articles)\/([\w-]+)/g))
    if (!(await readLiveArticle(blog, person, slug))) dead.add(path);
  return [...dead];
}

async function showLook(c: AdminContext, typed?: TypedLook): Promise<Response> {
  const { blog, person } = c.var;
  const saved = withEmptyRows(await getTypedLook(blog, person));
  const content = (
    <>
      <Heading>{t('Look')}</Heading>
      {(await deadLinksIn(c, saved)).map((path) => (
        <Notice kind="caution">{t('No live page is at {path}, so that link leads nowhere yet.', { path })}</Notice>
      ))}
      <form
        method="post"
        action={PATH}
        enctype="multipart/form-data"
        class="look"
        autocomplete="off"
        data-unsaved={typed && true}
        data-uploads={`${PATH}/images`}
        data-no-answer={t(
          'The server did not answer, or your sign-in has ended. Save to sign in again; what you typed is kept.',
        )}
      >
        <IgnoreEnter />
        <FormKey />
        <input type="hidden" {...keptInput('shown', fingerprintOf(saved))} />
        <div class="stack">
          <LookFields look={typed ?? saved} suggestions={await readLatest(blog, person, SUGGESTED_ARTICLES)} />
          <div class="decision">
            <small>{t('Readers see it as soon as you save.')}</small>
            <Submit label="Save" />
          </div>
        </div>
        <Preview />
      </form>
    </>
  );
  return page(c, t('Look'), content, { framesOwnPage: true });
}

async function readChanges(c: AdminContext, typed: TypedLook): Promise<Partial<TypedLook>> {
  await addChosenImages(c, typed);
  return changesIn(typed, (await readForm(c))('shown'));
}

async function save(c: AdminContext): Promise<Response> {
  const typed = await readLookForm(c);
  try {
    await saveLook(c.var.blog, c.var.person, await readChanges(c, typed));
    return redirectWithNotice(c, PATH, 'saved');
  } catch (error) {
    return showRefused(c, error, () => showLook(c, typed));
  }
}

function showRefusalInFrame(c: AdminContext, refusal: Refusal): Response | Promise<Response> {
  c.header('Content-Security-Policy', policyOf({ ...directivesFor({}), 'frame-ancestors': ["'self'"] }));
  return c.html(
    <Document stylesheet="admin.css" title={t('Preview')}>
      <main class="alone" data-refused>
        <Notice kind="problem">{translate(refusal.reason)}</Notice>
      </main>
    </Document>,
    statusOf(refusal),
  );
}

async function preview(c: AdminContext): Promise<Response> {
  const { blog, person, origin } = c.var;
  const isSent = c.req.method === 'POST';
  try {
    const look = await tryLook(blog, person, isSent ? await readChanges(c, await readLookForm(c)) : {});
    const shown = isSent ? (await readForm(c))('previewed') : 'front';
    return await (await previewLook(blog, person, { look, origin, shown })).send(c);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return showRefusalInFrame(c, error);
  }
}

/** For the form's script, which uploads an image as soon as it is chosen. */
async function upload(c: AdminContext): Promise<Response> {
  const paths = {};
  await addChosenImages(c, paths);
  return c.json(paths, 201);
}

export const lookRoutes = new Hono<SignedIn>()
  .get('/', (c) => showLook(c))
  .post('/', save)
  .post('/images', upload)
  .on(['GET', 'POST'], '/preview', preview);
