import { Hono } from 'hono';
import { saveSite, setImageHost } from '../core/people-only/settings.ts';
import { getSite, type SiteSettings } from '../core/site.ts';
import type { Html } from '../views/document.tsx';
import { t } from '../views/language.ts';
import { seeDone } from './done.tsx';
import { page } from './layout.tsx';
import { LocaleFields } from './locale-fields.tsx';
import { Action, Heading, InputField, Row, Rows, Submit } from './parts.tsx';
import { FieldProblem, FORM, formOn, keptInput } from './refused-form.tsx';
import { type AdminContext, readForm, type SignedIn } from './request.ts';

function SiteForm({ site }: { site: SiteSettings }): Html {
  return (
    <form method="post" action="/admin/settings" class="stack">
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
  const site = await getSite(c.var.blog);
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
  await saveSite(c.var.blog, c.var.person, {
    name: field('name'),
    description: field('description'),
    language: field('language'),
    timeZone: field('timeZone'),
  });
  return seeDone(c, '/admin/settings', 'saved');
}

async function saveImageHost(c: AdminContext): Promise<Response> {
  const isAllowed = c.req.param('verb') === 'allow';
  await setImageHost(c.var.blog, c.var.person, (await readForm(c))('host'), isAllowed);
  return seeDone(c, '/admin/settings', isAllowed ? 'allowed' : 'removed');
}

export const settingsRoutes = new Hono<SignedIn>()
  .on(FORM, '/', formOn(showSettings, saveSettings))
  .on(FORM, '/image-hosts/:verb', formOn(showSettings, saveImageHost));
