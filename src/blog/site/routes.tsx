import { type Context, Hono } from 'hono';
import type { WebOptions } from '../../guard/http/options.ts';
import { logOf } from '../../guard/http/request-log.ts';
import type { Blog } from '../core/blog.ts';
import { LIMITS } from '../core/fields.ts';
import { readImage } from '../core/images.ts';
import {
  type LiveArticle,
  readAuthor,
  readIndex,
  readLiveArticle,
  readRedirect,
  readTopic,
  readTopics,
  search,
  showLive,
} from '../core/reading.ts';
import { getSite } from '../core/site.ts';
import { inCardQueue } from '../core/worker/image-queues.ts';
import { CardPage, type Html } from '../views/document.tsx';
import { failureOf, noSuchPage } from '../views/failure.ts';
import { contentSecurityPolicy, PRIVATE_HEADERS } from '../views/headers.ts';
import { paths } from '../views/paths.ts';
import { Prepared } from '../views/prepared.ts';
import { sendImage } from '../views/send-image.ts';
import { WORDS } from '../views/words.ts';
import { ArticlePage } from './article-page.tsx';
import { articleMarkdown, atomFeed, llmsText, robots, sitemap } from './feeds.ts';
import type { Setting } from './layout.tsx';
import { FailurePage, ListPage, SearchPage, TopicsPage } from './lists.tsx';
import { createPageCache } from './page-cache.ts';

class Moved extends Error {}

function pageNumber(c: Context): number {
  const number = c.req.query('page') ?? '1';
  if (!/^[1-9]\d{0,5}$/.test(number)) throw noSuchPage();
  return Number(number);
}

function page(html: Html, headers?: Record<string, string>): Prepared {
  return new Prepared(String(html), 'text/html', headers);
}

async function card(title: string, footer: string): Promise<Prepared> {
  // libvips takes time and memory to load, and only a link's preview needs it.
  const { drawCard } = await import('./card.ts');
  return new Prepared(await inCardQueue(() => drawCard(title, footer)), 'image/png');
}

export function publicSite(
  blog: Blog,
  { publicUrl, log }: WebOptions,
  isSignedIn: (headers: Headers) => Promise<boolean>,
): Hono {
  const sendCached = createPageCache(blog);
  const currentSetting = async (): Promise<Setting> => ({ site: await getSite(blog), origin: publicUrl.origin });
  const app = new Hono();

  /** A response may depend on the path and the named query parameters, and on nothing else of the request. */
  function publish(
    route: string,
    make: (setting: Setting, c: Context) => Promise<Prepared> | Prepared,
    parameters: string[] = [],
  ): void {
    app.get(route, (c) => {
      const key = JSON.stringify([c.req.path, ...parameters.map((name) => c.req.query(name))]);
      return sendCached(c, key, async () => make(await currentSetting(), c));
    });
  }

  async function requireLive(slug: string, pathOf: (slug: string) => string): Promise<LiveArticle> {
    const article = await readLiveArticle(blog, slug);
    if (!article) throw noSuchPage();
    if (article.slug !== slug) throw new Moved(pathOf(article.slug));
    return article;
  }

  publish(
    '/',
    async (setting, c) => {
      const found = await readIndex(blog, pageNumber(c));
      if (!found.articles.length && found.number > 1) throw noSuchPage();
      return page(<ListPage setting={setting} page={found} path="/" />);
    },
    ['page'],
  );

  for (const [route, read, pathOf, heading] of [
    ['/topics/:name', readTopic, paths.topic, 'about'],
    ['/authors/:name', readAuthor, paths.author, 'by'],
  ] as const) {
    publish(
      route,
      async (setting, c) => {
        const { name, ...found } = await read(blog, c.req.param('name') ?? '', pageNumber(c));
        if (!name) throw noSuchPage();
        return page(
          <ListPage
            setting={setting}
            page={found}
            path={pathOf(name)}
            title={WORDS[setting.site.language][heading](name)}
          />,
        );
      },
      ['page'],
    );
  }
  publish('/topics', async (setting) => page(<TopicsPage setting={setting} topics={await readTopics(blog, 1000)} />));

  publish(
    '/search',
    async (setting, c) => {
      const query = (c.req.query('q') ?? '').slice(0, LIMITS.query).trim();
      return page(<SearchPage setting={setting} query={query} page={await search(blog, query, pageNumber(c))} />);
    },
    ['q', 'page'],
  );

  publish('/articles/:slug', async (setting, c) => {
    const slug = c.req.param('slug') ?? '';
    if (slug.endsWith('.md')) {
      const article = await requireLive(slug.slice(0, -3), paths.markdown);
      const canonical = `<${setting.origin}${paths.article(article.slug)}>; rel="canonical"`;
      return new Prepared(await articleMarkdown(blog, setting, article), 'text/markdown', { Link: canonical });
    }
    const article = await requireLive(slug, paths.article);
    const shown = await showLive(blog, article, setting.site);
    const policy = contentSecurityPolicy({ ...shown.facts, imageHosts: setting.site.imageHosts });
    return page(<ArticlePage setting={setting} article={article} shown={shown} />, {
      'Content-Security-Policy': policy,
    });
  });
  publish('/articles/:slug/card.png', async ({ site }, c) =>
    card((await requireLive(c.req.param('slug') ?? '', paths.card)).title, site.name),
  );
  publish('/card.png', ({ site }) => card(site.name, site.description || publicUrl.host));

  publish('/feed.xml', async (setting) => new Prepared(await atomFeed(blog, setting), 'application/atom+xml'));
  publish('/sitemap.xml', async (setting) => new Prepared(await sitemap(blog, setting), 'application/xml'));
  publish('/robots.txt', (setting) => new Prepared(robots(setting), 'text/plain'));
  publish('/llms.txt', async (setting) => new Prepared(await llmsText(blog, setting), 'text/plain'));

  return app
    .get('/images/:id{\\w+}', async (c) => {
      const id = c.req.param('id');
      const image = await readImage(blog, id, () => isSignedIn(c.req.raw.headers));
      if (!image) throw noSuchPage();
      // The bytes never change, but they turn private again when their article is unpublished.
      const caching = image.isPublic ? { 'Cache-Control': 'public, max-age=600', ETag: `"${id}"` } : PRIVATE_HEADERS;
      if (image.isPublic && c.req.header('if-none-match')?.includes(id)) return c.body(null, 304, caching);
      return sendImage(c, image, log, caching);
    })
    .all('*', () => {
      throw noSuchPage();
    })
    .onError(async (error, c) => {
      if (error instanceof Moved) return c.redirect(error.message, 301);
      const { status, title, message } = failureOf(error, logOf(c, log));
      // The database may be what failed.
      const slug = status === 404 && (await readRedirect(blog, c.req.url).catch(() => undefined));
      if (slug) return c.redirect(paths.article(slug), 301);
      const setting = status === 404 ? await currentSetting().catch(() => undefined) : undefined;
      if (!setting) return c.html(<CardPage title={title}>{message}</CardPage>, status);
      const words = WORDS[setting.site.language];
      return c.html(<FailurePage setting={setting} title={words.notFound} message={words.noSuchPage} />, status);
    });
}
