import type { Child } from 'hono/jsx';
import { IMAGE_TYPES } from '../../../blog/images/uploads.ts';
import { DEFAULT_ACCENT } from '../../../blog/look/colours.ts';
import type { TypedLook } from '../../../blog/look/typed-look.ts';
import { classifyImage } from '../../../blog/markdown/images.ts';
import { paths } from '../../../blog/paths.ts';
import type { LiveArticle } from '../../../blog/publishing/live/live-articles.ts';
import type { Html } from '../../../web/document.tsx';
import { type Phrase, t } from '../../../web/language.ts';
import { Field, InputField } from '../../layout/controls.tsx';
import { control, FieldProblem } from '../../layout/refused-form.tsx';
import { TextArea } from '../../layout/text-area.tsx';
import type { ImageField } from './read-form.ts';

function Group({ legend, hint, children }: { legend: Phrase; hint?: Phrase; children: Child }): Html {
  return (
    <fieldset class="stack">
      <legend>{t(legend)}</legend>
      {children}
      {hint && <small>{t(hint)}</small>}
    </fieldset>
  );
}

function ImageChoice({
  label,
  name,
  path,
  hint,
}: {
  label: Phrase;
  name: ImageField;
  path: string;
  hint: Phrase;
}): Html {
  const isUpload = classifyImage(path).kind === 'own';
  return (
    <div class="look-image">
      <Field label={label} name={name} hint={t(hint)}>
        <input type="file" {...control(name)} accept={`${IMAGE_TYPES},image/svg+xml`} />
      </Field>
      {/* Not of the type hidden, so that it is put back after a new sign-in. */}
      <input name={`${name}-kept`} value={path} data-kept hidden />
      <div class="choices" hidden={!isUpload}>
        <img class={name} src={isUpload ? path : undefined} alt="" />
        <label>
          <input type="checkbox" name={`${name}-remove`} aria-label={`${t('Remove')}: ${t(label)}`} />
          {t('Remove')}
        </label>
      </div>
    </div>
  );
}

function TextField(props: {
  label: Phrase;
  name: string;
  value: string;
  rows: number;
  hint: Phrase;
  isCode?: boolean;
}): Html {
  const { label, name, value, rows, hint, isCode } = props;
  return (
    <Field label={label} name={name} hint={t(hint)}>
      <TextArea
        {...control(name)}
        rows={rows}
        class={isCode ? 'source' : undefined}
        spellcheck={!isCode}
        text={value}
      />
    </Field>
  );
}

/** The stylesheet shows one empty row at a time. */
function HeaderLinks({ links }: Pick<TypedLook, 'links'>): Html {
  return (
    <Group legend="Header links" hint="Such as your company's site, or a fixed page like /pages/about.">
      {links.map(({ label, url }, index) => (
        <div class="look-row link">
          <input
            {...control(`label-${index}`)}
            value={label}
            placeholder={t('Label')}
            aria-label={t('Label of link {number}', { number: index + 1 })}
          />
          <input
            {...control(`url-${index}`)}
            value={url}
            placeholder="https://"
            aria-label={t('Address of link {number}', { number: index + 1 })}
          />
          <FieldProblem name={`label-${index}`} />
          <FieldProblem name={`url-${index}`} />
        </div>
      ))}
    </Group>
  );
}

function Pins({ pinned, suggestions }: { pinned: string[]; suggestions: LiveArticle[] }): Html {
  return (
    <Group legend="Pinned articles" hint="They lead the front page, in this order, for as long as they are live.">
      {pinned.map((address, index) => (
        <div class="look-row">
          <input
            {...control(`pin-${index}`)}
            value={address}
            list="liveArticles"
            placeholder={t('Pick one, or paste its address')}
            aria-label={t('Pinned article {number}', { number: index + 1 })}
          />
          <FieldProblem name={`pin-${index}`} />
        </div>
      ))}
      <datalist id="liveArticles">
        {suggestions.map((article) => (
          <option value={paths.live(article)}>{article.title}</option>
        ))}
      </datalist>
    </Group>
  );
}

export function LookFields({ look, suggestions }: { look: TypedLook; suggestions: LiveArticle[] }): Html {
  return (
    <>
      <Group legend="Logo and colour">
        <ImageChoice
          label="Logo"
          name="logo"
          path={look.logo}
          hint="For the header and for share cards, on white. It may be an SVG."
        />
        <div class="choices">
          <label>
            <input type="checkbox" name="hidesName" checked={look.hidesName} />
            {t("Show the logo without the blog's name")}
          </label>
        </div>
        <ImageChoice
          label="Logo for dark mode"
          name="darkLogo"
          path={look.darkLogo}
          hint="Without one, the logo stands on white there."
        />
        <ImageChoice label="Icon" name="icon" path={look.icon} hint="Square, for browser tabs and home screens." />
        <div class="look-colour">
          <InputField
            label="Accent colour"
            name="accent"
            value={look.accent}
            placeholder={DEFAULT_ACCENT}
            hint={t('Text in it is darkened or lightened as far as it needs to be readable.')}
          />
          <input type="color" value={look.accent || DEFAULT_ACCENT} aria-label={t('Pick a colour')} hidden />
        </div>
      </Group>
      <HeaderLinks links={look.links} />
      <Pins pinned={look.pinned} suggestions={suggestions} />
      <Group legend="Texts">
        <TextField
          label="Note under every article"
          name="note"
          value={look.note}
          rows={5}
          hint="Markdown, such as “We are hiring” with a link. It can show uploaded images."
        />
        <TextField
          label="Footer"
          name="footer"
          value={look.footer}
          rows={3}
          hint="Markdown, such as a copyright line and a link to your privacy page."
        />
      </Group>
      <Group legend="Advanced">
        <TextField
          label="Extra CSS"
          name="css"
          value={look.css}
          rows={6}
          isCode
          hint="For the public site only. It can load nothing from other sites."
        />
        <TextField
          label="Analytics script"
          name="analytics"
          value={look.analytics}
          rows={4}
          isCode
          hint="Views are counted without one. If you paste a service's script tags, every reader's browser contacts that service. It needs HTTPS, and does not run in the preview."
        />
        <InputField
          label="Other hosts that the script sends to"
          name="analyticsHosts"
          value={look.analyticsHosts}
          placeholder="collect.example.com"
          hint={t("Not needed for the script's own host, Google Analytics or Cloudflare.")}
        />
      </Group>
    </>
  );
}
