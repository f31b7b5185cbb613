import { Hono } from 'hono';
import { saveSite, setImageHost } from '../core/people-only/settings.ts';
import { getSite, type SiteSettings } from '../core/site.ts';
import { type Html, Notice } from '../views/document.tsx';
import { t } from '../views/language.ts';
import { page } from './layout.tsx';
import { Action, Field, Heading, Row, Rows, Submit } from './parts.tsx';
import { readForm, type SignedIn, seeOther } from './request.ts';

function SiteForm({ site }: { site: SiteSettings }): Html {
  return (
    <form method="post" action="/admin/settings" class="stack">
      <Field label="Name of the blog">
        <input name="name" value={site.name} required />
      </Field>
      <Field label="Description">
        <input name="description" value={site.description} />
      </Field>
      <div class="pair">
        <Field label="Language of the public site">
          <select name="language">
            <option value="en">English</option>
            <option value="ja" lang="ja" selected={site.language === 'ja'}>
              日本語
            </option>
          </select>
        </Field>
        <Field label="Time zone">
          <select name="timeZone">
            {[...new Set([site.timeZone, 'UTC', ...Intl.supportedValuesOf('timeZone')])].map((zone) => (
              <option>{zone}</option>
            ))}
          </select>
        </Field>
      </div>
      <div class="actions">
        <Submit label="Save" />
      </div>
    </form>
  );
}

export const settingsRoutes = new Hono<SignedIn>()
  .get('/', async (c) => {
    const site = await getSite(c.var.blog);
    return page(
      c,
      t('Settings'),
      <>
        <Heading>{t('Settings')}</Heading>
        {c.req.query('saved') && <Notice kind="done">{t('Saved.')}</Notice>}
        <SiteForm site={site} />
        <h2>{t('Image hosts')}</h2>
        <p class="quiet">
          {t(
            'An image on another host shows only if that host is listed here. The host learns who reads the article, and can change the picture after you approved it.',
          )}
        </p>
        <form method="post" action="/admin/settings/image-hosts/allow" class="inline">
          <input name="host" aria-label={t('Host')} placeholder="images.example.com" required />
          <Submit label="Allow" isPlain />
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
  })
  .post('/', async (c) => {
    const field = await readForm(c);
    await saveSite(c.var.blog, c.var.person, {
      name: field('name'),
      description: field('description'),
      language: field('language'),
      timeZone: field('timeZone'),
    });
    return seeOther(c, '/admin/settings?saved=1');
  })
  .post('/image-hosts/:verb', async (c) => {
    await setImageHost(c.var.blog, c.var.person, (await readForm(c))('host'), c.req.param('verb') === 'allow');
    return seeOther(c, '/admin/settings');
  });
