import { type Context, Hono } from 'hono';
import pLimit from 'p-limit';
import type { WebOptions } from '../../guard/http/options.ts';
import { logOf } from '../../guard/http/request-log.ts';
import type { Blog } from '../core/blog.ts';
import { readSharedImage, readSharedPreview } from '../core/people-only/preview-links.ts';
import { getSite } from '../core/site.ts';
import { ArticleView, BodyAssets } from '../views/article.tsx';
import { CardPage, Document } from '../views/document.tsx';
import { failureOf, noSuchPage } from '../views/failure.ts';
import { contentSecurityPolicy, defaultHeaders, PRIVATE_HEADERS } from '../views/headers.ts';
import { inBrowserLanguage, t } from '../views/language.ts';
import { paths } from '../views/paths.ts';
import { Prepared } from '../views/prepared.ts';
import { sendImage } from '../views/send-image.ts';

/** Each request makes its own page, which for a long article takes tens of megabytes. */
const PAGES_AT_ONCE = 2;

async function sendPreview(c: Context, blog: Blog, secret: string): Promise<Response> {
  const { article, revision, shown } = await readSharedPreview(blog, secret);
  const site = await getSite(blog);
  const base = paths.sharedPreview(secret);
  const html = shown.html.replaceAll('<img src="/images/', `<img src="${base}/images/`);
  const cover = shown.cover && { ...shown.cover, url: base + shown.cover.url };
  const page = (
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
    </Document>
  );
  const headers = { 'Content-Security-Policy': contentSecurityPolicy(shown.facts) };
  return new Prepared(String(page), 'text/html', headers).send(c);
}

/** One revision and its images, for whoever a person gave the link to. */
export function sharedPreviews(blog: Blog, { log }: WebOptions): Hono {
  const inQueue = pLimit(PAGES_AT_ONCE);
  return new Hono()
    .use(defaultHeaders(PRIVATE_HEADERS), inBrowserLanguage)
    .get('/:secret{[\\w-]+}', (c) => inQueue(sendPreview, c, blog, c.req.param('secret')))
    .get('/:secret/images/:id{\\w+}', async (c) => {
      const image = await readSharedImage(blog, c.req.param('secret'), c.req.param('id'));
      if (!image) throw noSuchPage();
      return sendImage(c, image, log);
    })
    .onError((error, c) => {
      const { status, title, message } = failureOf(error, logOf(c, log));
      return c.html(<CardPage title={title}>{message}</CardPage>, status);
    });
}
