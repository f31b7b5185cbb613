import { Hono } from 'hono';
import type { WebOptions } from '../../guard/http-options.ts';
import { logOf } from '../../guard/request-log.ts';
import type { Blog } from '../core/blog.ts';
import { readSharedImage, readSharedPreview } from '../core/people-only/preview-links.ts';
import { getSite } from '../core/site.ts';
import { ArticleView, BodyAssets } from '../views/article.tsx';
import { CardPage, Document } from '../views/document.tsx';
import { failureOf, noSuchPage } from '../views/failure.ts';
import { contentSecurityPolicy, defaultHeaders, PRIVATE_HEADERS } from '../views/headers.ts';
import { inBrowserLanguage, t } from '../views/language.ts';
import { paths } from '../views/paths.ts';

/** One revision and its images, for whoever a person gave the link to. */
export function sharedPreviews(blog: Blog, { log }: WebOptions): Hono {
  return new Hono()
    .use(defaultHeaders(PRIVATE_HEADERS), inBrowserLanguage)
    .get('/:secret{[\\w-]+}', async (c) => {
      const secret = c.req.param('secret');
      const { article, revision, shown } = await readSharedPreview(blog, secret);
      const site = await getSite(blog);
      const base = paths.sharedPreview(secret);
      const html = shown.html.replaceAll('<img src="/images/', `<img src="${base}/images/`);
      const cover = shown.cover && { ...shown.cover, url: base + shown.cover.url };
      c.header('Content-Security-Policy', contentSecurityPolicy(shown.facts));
      return c.html(
        <Document title={revision.title} name={site.name} head={<BodyAssets facts={shown.facts} />}>
          <header class="masthead">
            <div class="column wide quiet">
              {t('A preview from {name}. Please do not pass the link on.', { name: site.name })}
            </div>
          </header>
          <main class="column wide">
            <ArticleView
              article={{ ...revision, author_name: article.author_name, published_at: null }}
              shown={{ ...shown, html, cover }}
              site={site}
            />
          </main>
        </Document>,
      );
    })
    .get('/:secret/images/:id{\\w+}', async (c) => {
      const image = await readSharedImage(blog, c.req.param('secret'), c.req.param('id'));
      if (!image) throw noSuchPage();
      return c.body(image.data as Uint8Array<ArrayBuffer>, 200, { 'Content-Type': image.media_type });
    })
    .onError((error, c) => {
      const { status, title, message } = failureOf(error, logOf(c, log));
      return c.html(<CardPage title={title}>{message}</CardPage>, status);
    });
}
