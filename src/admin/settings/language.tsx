// The Settings page of a server without the blog.

import { Hono } from 'hono';
import { getSite, saveSite } from '../../blog/settings/site.ts';
import { t } from '../../web/language.ts';
import { type AdminContext, readForm, type SignedIn } from '../layout/context.ts';
import { Submit } from '../layout/controls.tsx';
import { page } from '../layout/page.tsx';
import { Heading } from '../layout/parts.tsx';
import { FORM, formOn } from '../layout/refused-form.tsx';
import { redirectWithNotice } from '../layout/success-notice.tsx';
import { NotificationLanguageField } from './locale-fields.tsx';

async function showLanguage(c: AdminContext): Promise<Response> {
  const site = await getSite(c.var.blog, c.var.person);
  return page(
    c,
    t('Settings'),
    <>
      <Heading>{t('Settings')}</Heading>
      <form method="post" action="/admin/settings" class="card stack narrow">
        <NotificationLanguageField {...site} />
        <small>{t('The webhook’s messages are in this language. These pages follow each browser’s.')}</small>
        <Submit label="Save" />
      </form>
    </>,
  );
}

async function saveLanguage(c: AdminContext): Promise<Response> {
  await saveSite(c.var.blog, c.var.person, { language: (await readForm(c))('language') });
  return redirectWithNotice(c, '/admin/settings', 'saved');
}

export const languageRoutes = new Hono<SignedIn>().on(FORM, '/', formOn(showLanguage, saveLanguage));
