import { type Context, Hono } from 'hono';
import type { Log } from '../../base/log.ts';
import type { Blog } from '../core/blog.ts';
import { readImage } from '../core/images.ts';
import { readLiveArticle, readLivePage } from '../core/reading.ts';
import { ArticleView } from '../views/article.tsx';
import { failureOf, noSuchPage } from '../views/failure.ts';
import { contentSecurityPolicy, PRIVATE_HEADERS } from '../views/headers.ts';
import { paths } from '../views/paths.ts';
import { FailurePage, ListPage, SitePage } from './pages.tsx';

export function siteDoor(blog: Blog, log: Log, isSignedIn: (headers: Headers) => Promise<boolean>): Hono {
  async function list(c: Context, topic?: string): Promise<Response> {
    const number = c.req.query('page') ?? '1';
    if (!/^[1-9]\d{0,5}$/.test(number)) throw noSuchPage();
    const page = await readLivePage(blog, Number(number), topic);
    if (!page.articles.length && (topic !== undefined || page.number > 1)) throw noSuchPage();
    return c.html(<ListPage page={page} path={page.topicName ? paths.topic(page.topicName) : '/'} />);
  }

  return new Hono()
    .get('/', (c) => list(c))
    .get('/topics/:slug', (c) => list(c, c.req.param('slug')))
    .get('/articles/:slug', async (c) => {
      const found = await readLiveArticle(blog, c.req.param('slug'));
      if (!found) throw noSuchPage();
      const { article, rendered, imageHosts } = found;
      if (article.slug !== c.req.param('slug')) return c.redirect(paths.article(article.slug), 301);
      c.header('Content-Security-Policy', contentSecurityPolicy({ imageHosts }));
      return c.html(
        <SitePage title={article.title} description={article.summary}>
          <ArticleView content={article} rendered={rendered} author={article.author_name} date={article.published_at} />
        </SitePage>,
      );
    })
    .get('/images/:id{\\w+}', async (c) => {
      const image = await readImage(blog, c.req.param('id'), () => isSignedIn(c.req.raw.headers));
      if (!image) throw noSuchPage();
      // The bytes never change, but they turn private again when their article is unpublished.
      const caching = image.isPublic ? { 'Cache-Control': 'public, max-age=600' } : PRIVATE_HEADERS;
      return c.body(image.data as Uint8Array<ArrayBuffer>, 200, { 'Content-Type': image.media_type, ...caching });
    })
    .all('*', () => {
      throw noSuchPage();
    })
    .onError((error, c) => {
      const failure = failureOf(error, log);
      return c.html(<FailurePage {...failure} />, failure.status);
    });
}
