import { type Context, Hono } from 'hono';
import pLimit from 'p-limit';
import { READER } from '../../audit/actor.ts';
import type { WebOptions } from '../../guard/http/options.ts';
import { logOf } from '../../guard/http/request-log.ts';
import { CachedResponse } from '../../web/cached-response.ts';
import { CardPage, Document } from '../../web/document.tsx';
import { failureOf, noSuchPage } from '../../web/failure.ts';
import { contentSecurityPolicy, defaultHeaders, PRIVATE_HEADERS } from '../../web/headers.ts';
import { inBrowserLanguage, t } from '../../web/language.ts';
import type { Blog } from '../blog.ts';
import { readPublicImage, readSharedImage } from '../images/visibility.ts';
import { paths } from '../paths.ts';
import { readSharedPreview } from '../review/preview-links.ts';
import { getSite } from '../settings/site.ts';
import { ArticleView, BodyAssets } from './article-view.tsx';
import { askedImage, fileToSend, IMAGE_ROUTES, sendImage } from './files/send-image.ts';

/** Each request makes its own page, which for a long article takes tens of megabytes. */
const PAGES_AT_ONCE = 2;

/** Only inside tags, since a code block may quote such an attribute. */
function withImagesUnder(base: string, html: string): string {
  const inAttribute = (attribute: string): string => attribute.replace(/(?<="|, )(?=\/images\/img_)/g, base);
  return html.replace(/<(?:a|img) [^>]*"\/images\/img_[^>]*>/g, (tag) =>
    tag.replace(/ (?:href|src|srcset)="\/images\/[^"]*"/g, inAttribute),
  );
}

async function sendPreview(c: Context, blog: Blog, secret: string): Promise<Response> {
  const { article, revision, rendering } = await readSharedPreview(blog, secret);
  const site = await getSite(blog, READER);
  const page = (
    <Document
      stylesheet="site.css"
      title={revision.title}
      name={site.name}
      head={<BodyAssets facts={rendering.facts} />}
    >
      <header class="masthead">
        <div class="column wide quiet">
          {t('A preview from {name}. Please do not pass the link on.', { name: site.name })}
        </div>
      </header>
      <main class="column wide">
        <ArticleView
          article={{ ...revision, kind: article.kind, author_name: article.author_name, published_at: null }}
          rendering={rendering}
          site={site}
        />
      </main>
    </Document>
  );
  const headers = { 'Content-Security-Policy': contentSecurityPolicy({ ...rendering.facts, hasBody: true }) };
  return new CachedResponse(withImagesUnder(paths.sharedPreview(secret), String(page)), 'text/html', headers).send(c);
}

/** One revision and its images, for whoever a person gave the link to. */
export function sharedPreviews(blog: Blog, { log }: WebOptions): Hono {
  const inQueue = pLimit(PAGES_AT_ONCE);
  return new Hono()
    .use(defaultHeaders(PRIVATE_HEADERS), inBrowserLanguage)
    .get('/:secret{[\\w-]+}', (c) => inQueue(sendPreview, c, blog, c.req.param('secret')))
    .on(
      'GET',
      IMAGE_ROUTES.map((route) => `/:secret/images${route}`),
      async (c) => {
        const { id, width } = askedImage(c);
        // The page also has public images that are not the revision's, such as its author's picture.
        const image =
          (await readSharedImage(blog, c.req.param('secret') ?? '', id)) ?? (await readPublicImage(blog, READER, id));
        if (!image) throw noSuchPage();
        return sendImage(c, await fileToSend(c, image, width, log), log);
      },
    )
    .onError((error, c) => {
      const { status, title, message } = failureOf(error, logOf(c, log));
      return c.html(<CardPage title={title}>{message}</CardPage>, status);
    });
}
