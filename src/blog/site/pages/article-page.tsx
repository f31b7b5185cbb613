import { READER } from '../../../audit/actor.ts';
import type { CachedResponse } from '../../../web/cached-response.ts';
import { languageOf } from '../../../web/language.ts';
import { readAuthorsOf } from '../../authors/public-authors.ts';
import type { Blog } from '../../blog.ts';
import { imagePath } from '../../markdown/images.ts';
import { paths } from '../../paths.ts';
import { type LiveArticle, readLiveRendering } from '../../publishing/live/live-articles.ts';
import { readRelated } from '../../publishing/live/related.ts';
import { ArticleView, BodyAssets } from '../article-view.tsx';
import type { SiteContext } from '../context.ts';
import { renderedPage } from '../serving/rendered-page.ts';
import { ArticleEnd } from './article-end.tsx';
import { SitePage } from './layout.tsx';
import { LinkedData } from './page-head.tsx';
import { Section, Teasers, teasersOf } from './teasers.tsx';
import { WORDS } from './words.ts';

/** An article, or a fixed page, which has neither an author nor neighbours. */
export async function articlePage(blog: Blog, context: SiteContext, article: LiveArticle): Promise<CachedResponse> {
  const { site, look, origin } = context;
  const { title, published_at, live_at } = article;
  const isArticle = article.kind === 'article';
  // Together, since on PostgreSQL each round trip waits for whatever else the main thread is doing.
  const [rendering, [author], related] = await Promise.all([
    readLiveRendering(blog, READER, article, site),
    isArticle ? readAuthorsOf(blog, READER, [article]) : [],
    isArticle ? readRelated(blog, READER, article).then((articles) => teasersOf(blog, articles)) : [],
  ]);

  const path = paths.live(article);
  const description = article.summary || rendering.lead || title;
  const image = rendering.cover?.url ?? paths.card(article);
  const logo = look.logo ? origin + imagePath(look.logo.id) : undefined;
  const linkedData = {
    '@type': isArticle ? 'BlogPosting' : 'WebPage',
    headline: title,
    description,
    url: origin + path,
    image: new URL(image, origin).href,
    datePublished: published_at,
    dateModified: live_at,
    inLanguage: languageOf(title, rendering.lead) ?? site.language,
    keywords: article.topics,
    author: author && { '@type': 'Person', name: author.name, url: origin + paths.author(author.slug) },
    publisher: { '@type': 'Organization', name: site.name, url: origin, logo },
  };
  const head = (
    <>
      {isArticle && <meta property="article:published_time" content={published_at} />}
      <link rel="alternate" type="text/markdown" href={paths.markdown(article)} />
      <LinkedData data={linkedData} />
      <BodyAssets facts={rendering.facts} />
    </>
  );
  const meta = { title, description, path, image, type: isArticle ? ('article' as const) : undefined };
  return renderedPage(
    context,
    <SitePage context={context} meta={meta} head={head}>
      <ArticleView article={article} author={author} rendering={rendering} site={site} />
      {isArticle && <ArticleEnd context={context} article={article} author={author} />}
      {related.length > 0 && (
        <Section name="related" label={WORDS[site.language].related}>
          <Teasers teasers={related} site={site} layout="grid" />
        </Section>
      )}
    </SitePage>,
    { ...rendering.facts, hasBody: true },
  );
}
