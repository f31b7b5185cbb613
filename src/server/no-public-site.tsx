import { Hono } from 'hono';
import type { Log } from '../base/log.ts';
import { CardPage } from '../web/document.tsx';
import { failureOf, noSuchPage } from '../web/failure.ts';
import { inBrowserLanguage } from '../web/language.ts';

/** Stands where the public site would be, on a server without the blog. */
export function noPublicSite(log: Log): Hono {
  return new Hono()
    .get('/', (c) => c.redirect('/admin'))
    .all('*', inBrowserLanguage, (c) => {
      const { status, title, message } = failureOf(noSuchPage(), log);
      return c.html(<CardPage title={title}>{message}</CardPage>, status);
    });
}
