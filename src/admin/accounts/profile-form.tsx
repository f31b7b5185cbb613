import { basename } from 'node:path/posix';
import type { Child } from 'hono/jsx';
import type { Approval } from '../../approvals/requests.ts';
import { PROFILE_LIMITS } from '../../blog/authors/profile-fields.ts';
import { discardProfileChanges, getOwnProfile, saveProfile } from '../../blog/authors/profiles.ts';
import { IMAGE_TYPES } from '../../blog/images/uploads.ts';
import { imagePath } from '../../blog/markdown/images.ts';
import { paths } from '../../blog/paths.ts';
import { getPublishingOptions } from '../../blog/publishing/route.ts';
import { type Html, Notice } from '../../web/document.tsx';
import { readFormData } from '../../web/form-body.ts';
import { languageOf, type Phrase, t, tx } from '../../web/language.ts';
import { adminPaths } from '../../web/paths.ts';
import { Note } from '../approvals/request-parts.tsx';
import { saveChosenImage } from '../articles/images.tsx';
import { type AdminContext, readForm } from '../layout/context.ts';
import { Action, Field, IgnoreEnter, InputField, Submit } from '../layout/controls.tsx';
import { FormKey } from '../layout/form-key.tsx';
import { Untrusted } from '../layout/parts.tsx';
import { control, typedValue } from '../layout/refused-form.tsx';
import { redirectWithNotice } from '../layout/success-notice.tsx';
import { TextArea } from '../layout/text-area.tsx';

const REQUEST_STATES: Partial<Record<Approval['state'], Phrase>> = {
  rejected: 'These changes were rejected. Edit them and ask again, or discard them.',
  expired: 'Nobody decided on these changes in time. Ask again, or discard them.',
};

function RequestNotice({ request: { id, state, note } }: { request: Approval }): Html {
  return (
    <Notice kind="caution">
      {t(REQUEST_STATES[state] ?? 'These changes are waiting for approval.')}
      <Note text={note} />
      <div class="actions">
        <a href={adminPaths.review(id)}>{t('Open the request')}</a>
        <Action to="/admin/account/profile/discard" confirm="Discard these changes, and keep your present profile?">
          {t('Discard the changes')}
        </Action>
      </div>
    </Notice>
  );
}

function PictureField({ picture }: { picture: string | null }): Html {
  const id = typedValue('picture') ?? picture ?? '';
  return (
    <div class="profile-picture-field">
      <input type="hidden" name="picture" value={id} />
      {id && <img src={imagePath(encodeURIComponent(id))} alt={t('Profile picture')} />}
      <Field label="Profile picture" name="picture_file" hint={t('A square one fits best.')}>
        <input type="file" {...control('picture_file')} accept={IMAGE_TYPES} />
      </Field>
      {id && (
        <div class="choices">
          <label>
            <input type="checkbox" name="remove_picture" checked={typedValue('remove_picture') !== undefined} />
            {t('Remove the picture')}
          </label>
        </div>
      )}
    </div>
  );
}

function LinesField(props: { label: Phrase; name: string; value: string; hint: Child; example?: string }): Html {
  const { label, name, hint, example } = props;
  const text = typedValue(name) ?? props.value;
  return (
    <Field label={label} name={name} hint={hint}>
      <TextArea {...control(name)} rows={4} placeholder={example} lang={languageOf(text)} text={text} />
    </Field>
  );
}

function WhereShown({ slug }: { slug: string | undefined }): Html {
  if (slug === undefined) return <>{t('Readers will see it once one of your articles is live.')}</>;
  const link = (
    <a href={paths.author(slug)}>
      <Untrusted text={`/authors/${slug}`} />
    </a>
  );
  return <>{tx('Readers see it with your articles, and on your page: {link}', { link })}</>;
}

export async function ProfileForm({ c }: { c: AdminContext }): Promise<Awaited<Html>> {
  const { blog, person } = c.var;
  const { canPublish } = await getPublishingOptions(blog, person);
  const { profile, request, slug } = await getOwnProfile(blog, person);
  return (
    <section class="card narrow profile-form">
      <h2>{t('Public profile')}</h2>
      <p class="quiet">
        <WhereShown slug={slug} />
      </p>
      {request && <RequestNotice request={request} />}
      <form method="post" action="/admin/account/profile" enctype="multipart/form-data" class="stack">
        <IgnoreEnter />
        <FormKey />
        <PictureField picture={profile.picture} />
        <LinesField
          label="Biography"
          name="biography"
          value={profile.biography}
          hint={t('Plain text, up to {count} characters.', { count: PROFILE_LIMITS.biography })}
        />
        <LinesField
          label="Links to other sites"
          name="links"
          value={profile.links.join('\n')}
          example="https://github.com/…"
          hint={t('One on each line, up to {count}.', { count: PROFILE_LIMITS.linkCount })}
        />
        <InputField
          label="Address of the page"
          name="address"
          value={profile.address ?? ''}
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
          hint={t('What follows /authors/. If empty, it is made from your name. Earlier addresses keep working.')}
        />
        <Submit label={canPublish ? 'Save' : 'Ask for review'} />
        {!canPublish && <small>{t('A change has to be approved.')}</small>}
      </form>
    </section>
  );
}

/** A browser doesn't keep a chosen file, so the upload goes into the sent form, which a refusal shows again. */
async function keepChosenPicture(c: AdminContext): Promise<void> {
  const chosen = await saveChosenImage(c, 'picture_file');
  if (!chosen) return;
  const form = await readFormData(c);
  form.set('picture', basename(chosen.path));
  form.delete('remove_picture');
}

export async function submitProfile(c: AdminContext): Promise<Response> {
  await keepChosenPicture(c);
  const field = await readForm(c);
  const request = await saveProfile(c.var.blog, c.var.person, {
    picture: (!field('remove_picture') && field('picture')) || null,
    biography: field('biography'),
    links: field('links'),
    address: field('address'),
  });
  return redirectWithNotice(c, '/admin/account', request ? 'asked' : 'saved');
}

export async function discardProfile(c: AdminContext): Promise<Response> {
  await discardProfileChanges(c.var.blog, c.var.person);
  return redirectWithNotice(c, '/admin/account', 'withdrawn');
}
