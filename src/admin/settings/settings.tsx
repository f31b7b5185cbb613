import { Hono } from 'hono';
import { setImageHost } from '../../blog/images/hosts.ts';
import type { SiteSettings } from '../../blog/settings/site.ts';
import { getSite, saveSite } from '../../blog/settings/site.ts';
import type { Html } from '../../web/document.tsx';
import { t } from '../../web/language.ts';
import { type AdminContext, readForm, type SignedIn } from '../layout/context.ts';
import { Action, IgnoreEnter, InputField, Submit } from '../layout/controls.tsx';
import { page } from '../layout/page.tsx';
import { Heading, Row, Rows } from '../layout/parts.tsx';
import { FieldProblem, FORM, formOn, keptInput } from '../layout/refused-form.tsx';
import { redirectWithNotice } from '../layout/success-notice.tsx';
import { LocaleFields } from './locale-fields.tsx';
import { lookRoutes } from './look/page.tsx';
import { redirectRoutes } from './redirects.tsx';
import { saveRoute, showRoute } from './route.tsx';
import { saveStyleForm, showStyleForm } from './style/form.tsx';

const FIELDS = ['name', 'description', 'language', 'timeZone'] as const;

function SiteForm({ site }: { site: SiteSettings }): Html {
  const shown = new URLSearchParams(FIELDS.map((name): [string, string] => [name, site[name]]));
  return (
    <form method="post" action="/admin/settings" class="stack">
      <IgnoreEnter />
      <input type="hidden" {...keptInput('shown', String(shown))} />
      <InputField label="Name of the blog" name="name" value={site.name} required />
      <InputField label="Description" name="description" value={site.description} />
      <div class="pair">
        <LocaleFields {...site} />
      </div>
      <div class="actions">
        <Submit label="Save" />
      </div>
    </form>
  );
}

async function showSettings(c: AdminContext): Promise<Response> {
  const site = await getSite(c.var.blog, c.var.person);
  return page(
    c,
    t('Settings'),
    <>
      <Heading>{t('Settings')}</Heading>
      <SiteForm site={site} />
      <h2>{t('Image hosts')}</h2>
      <p class="quiet">
        {t(
          'An image on another host shows only if that host is listed here. The host learns who reads the article, and can change the picture after you approved it.',
        )}
      </p>
      <form method="post" action="/admin/settings/image-hosts/allow" class="inline">
        <input {...keptInput('host')} aria-label={t('Host')} placeholder="images.example.com" required />
        <Submit label="Allow" isPlain />
        <FieldProblem name="host" />
      </form>
      <Rows empty={t('No other host is allowed.')}>
        {site.imageHosts.map((host) => (
          <Row
            end={
              <Action to="/admin/settings/image-hosts/remove" fields={[['host', host]]} look="danger">
                {t('Remove')}
              </Action>
            }
          >
            {host}
          </Row>
        ))}
      </Rows>
    </>,
  );
}

async function saveSettings(c: AdminContext): Promise<Response> {
  const field = await readForm(c);
  // Only what this person changed, since another may have saved the rest meanwhile.
  const shown = new URLSearchParams(field('shown'));
  const changed = FIELDS.filter((name) => field(name) !== shown.get(name));
  await saveSite(c.var.blog, c.var.person, Object.fromEntries(changed.map((name) => [name, field(name)])));
  return redirectWithNotice(c, '/admin/settings', 'saved');
}

async function saveImageHost(c: AdminContext): Promise<Response> {
  const isAllowed = c.req.param('verb') === 'allow';
  await setImageHost(c.var.blog, c.var.person, (await readForm(c))('host'), isAllowed);
  return redirectWithNotice(c, '/admin/settings', isAllowed ? 'allowed' : 'removed');
}

export const settingsRoutes = new Hono<SignedIn>()
  .on(FORM, '/', formOn(showSettings, saveSettings))
  .on(FORM, '/route', formOn(showRoute, saveRoute))
  .route('/look', lookRoutes)
  .on(FORM, '/style', formOn(showStyleForm, saveStyleForm))
  .route('/redirects', redirectRoutes)
  .on(FORM, '/image-hosts/:verb', formOn(showSettings, saveImageHost));
