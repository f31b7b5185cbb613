import { type Context, Hono } from 'hono';
import { type Person, READER } from '../../audit/actor.ts';
import type { WebOptions } from '../../guard/http/options.ts';
import { logOf } from '../../guard/http/request-log.ts';
import { CachedResponse } from '../../web/cached-response.ts';
import { CardPage } from '../../web/document.tsx';
import { failureOf, noSuchPage } from '../../web/failure.ts';
import { KEEP_FOR_GOOD } from '../../web/headers.ts';
import type { Blog } from '../blog.ts';
import { LIMITS } from '../limits.ts';
import { getLook } from '../look/look.ts';
import { type Addressed, paths } from '../paths.ts';
import { type LiveArticle, readLiveArticle } from '../publishing/live/live-articles.ts';
import { readRedirect } from '../redirects/lookup.ts';
import { getSite } from '../settings/site.ts';
import type { SiteContext } from './context.ts';
import { iconImage, shareCard } from './files/drawn-images.ts';
import { articleMarkdown, atomFeed, llmsText, robots, sitemap } from './files/feeds.ts';
import { imageRoutes } from './files/image-routes.ts';
import { iconUrl, initialIcon, lookCss, versionOf } from './files/look-files.ts';
import { articlePage } from './pages/article-page.tsx';
import { authorPage, authorsPage } from './pages/author-pages.tsx';
import { frontPage } from './pages/front-page.tsx';
import { NotFoundPage, searchPage, topicPage, topicsPage } from './pages/lists.tsx';
import type { CachedPage, PageCache } from './serving/page-cache.ts';
import { headersFor } from './serving/page-headers.ts';
import { redirectByQuery } from './serving/query-redirects.ts';
import { Moved } from './serving/rendered-page.ts';

function pageNumber(c: Context): number {
  const number = c.req.query('page') ?? '1';
  if (!/^[1-9]\d{0,5}$/.test(number)) throw noSuchPage();
  return Number(number);
}

/** Browsers may keep it for good if its address names this very text. */
function versioned(c: Context, text: string, type: string): CachedResponse {
  const isCurrent = c.req.query('v') === versionOf(text);
  return new CachedResponse(text, type, isCurrent ? { 'Cache-Control': KEEP_FOR_GOOD } : {});
}

export function publicSite(
  blog: Blog,
  { publicUrl, log }: WebOptions,
  pages: PageCache,
  personOf: (headers: Headers) => Promise<Person | undefined>,
): Hono {
  const currentContext = async (): Promise<SiteContext> => ({
    site: await getSite(blog, READER),
    look: await getLook(blog, READER),
    origin: publicUrl.origin,
  });
  const app = new Hono();

  /** A response may depend on the path and the named query parameters, and on nothing else of the request. */
  function serveCached(
    route: string,
    make: (context: SiteContext, c: Context) => Promise<CachedPage> | CachedPage,
    parameters: string[] = [],
  ): void {
    app.get(route, (c) => pages.send(c, parameters, async () => make(await currentContext(), c)));
  }

  /** Articles and fixed pages share their slugs, so either address leads to both. */
  async function requireLive({ kind, slug }: Addressed, pathOf: (article: Addressed) => string): Promise<LiveArticle> {
    const article = await readLiveArticle(blog, READER, slug);
    if (!article) throw noSuchPage();
    if (article.slug !== slug || article.kind !== kind) throw new Moved(pathOf(article));
    return article;
  }

  const nameIn = (c: Context): string => c.req.param('name') ?? '';
  const queryIn = (c: Context): string => (c.req.query('q') ?? '').slice(0, LIMITS.query).trim();
  app.get('/', redirectByQuery(blog));
  serveCached('/', (context, c) => frontPage(blog, context, pageNumber(c)), ['page']);
  serveCached('/topics', (context) => topicsPage(blog, context));
  serveCached('/topics/:name', (context, c) => topicPage(blog, context, nameIn(c), pageNumber(c)), ['page']);
  serveCached('/authors', (context) => authorsPage(blog, context));
  serveCached('/authors/:name', (context, c) => authorPage(blog, context, nameIn(c), pageNumber(c)), ['page']);
  serveCached('/search', (context, c) => searchPage(blog, context, queryIn(c), pageNumber(c)), ['q', 'page']);

  for (const kind of ['article', 'page'] as const) {
    serveCached(paths.live({ kind, slug: ':name' }), async (context, c) => {
      const slug = nameIn(c);
      if (!slug.endsWith('.md')) {
        const article = await requireLive({ kind, slug }, paths.live);
        return Object.assign(await articlePage(blog, context, article), { articleId: article.id });
      }
      const article = await requireLive({ kind, slug: slug.slice(0, -3) }, paths.markdown);
      const canonical = `<${context.origin}${paths.live(article)}>; rel="canonical"`;
      return new CachedResponse(await articleMarkdown(blog, context, article), 'text/markdown', { Link: canonical });
    });
    serveCached(paths.card({ kind, slug: ':name' }), async (context, c) =>
      shareCard(blog, context, (await requireLive({ kind, slug: nameIn(c) }, paths.card)).title),
    );
  }

  serveCached('/card.png', (context) => shareCard(blog, context));
  serveCached('/icon.png', (context) => iconImage(blog, context));
  serveCached('/icon.svg', (context, c) => versioned(c, initialIcon(context), 'image/svg+xml'), ['v']);
  // Search engines and feed readers ask for it without looking at the page.
  app.get('/favicon.ico', async (c) => c.redirect(iconUrl(await currentContext())));
  serveCached('/look.css', ({ look }, c) => versioned(c, lookCss(look), 'text/css'), ['v']);
  serveCached(paths.feed, async (context) => new CachedResponse(await atomFeed(blog, context), 'application/atom+xml'));
  serveCached('/sitemap.xml', async (context) => new CachedResponse(await sitemap(blog, context), 'application/xml'));
  serveCached('/robots.txt', (context) => new CachedResponse(robots(context), 'text/plain'));
  serveCached('/llms.txt', async (context) => new CachedResponse(await llmsText(blog, context), 'text/plain'));

  return app
    .route('/images', imageRoutes(blog, log, personOf))
    .all('*', () => {
      throw noSuchPage();
    })
    .onError(async (error, c) => {
      if (error instanceof Moved) return c.redirect(error.path, 301);
      const { status, title, message } = failureOf(error, logOf(c, log));
      // The database may be what failed.
      const destination = status === 404 && (await readRedirect(blog, READER, c.req.url).catch(() => undefined));
      if (destination) return c.redirect(destination, 301);
      const context = status === 404 ? await currentContext().catch(() => undefined) : undefined;
      if (!context) return c.html(<CardPage title={title}>{message}</CardPage>, status);
      // A wrong address may hold a secret, such as a private image's id, which is not for an analytics service.
      const plain = { ...context, look: { ...context.look, analytics: null } };
      return c.html(<NotFoundPage context={plain} />, status, headersFor(plain));
    });
}
