import type { Child } from 'hono/jsx';
import { READER } from '../../../audit/actor.ts';
import type { CachedResponse } from '../../../web/cached-response.ts';
import type { Html } from '../../../web/document.tsx';
import { noSuchPage } from '../../../web/failure.ts';
import { topicSlug } from '../../articles/topic-names.ts';
import type { Blog } from '../../blog.ts';
import { paths } from '../../paths.ts';
import { readTopic, readTopics } from '../../publishing/live/live-articles.ts';
import type { LivePage } from '../../publishing/live/live-page.ts';
import { search } from '../../search/search.ts';
import type { SiteContext } from '../context.ts';
import { Moved, renderedPage } from '../serving/rendered-page.ts';
import { SitePage } from './layout.tsx';
import type { Meta } from './page-head.tsx';
import { Pager, pathOfPage, Teasers, teasersOf } from './teasers.tsx';
import { WORDS } from './words.ts';

const TOPICS_LISTED = 1000;

export function ListHead({ title }: { title: string }): Html {
  return (
    <header class="list-head">
      <h1>{title}</h1>
    </header>
  );
}

/** One page of articles, under its title or under a header of its own. */
export async function listPage(
  blog: Blog,
  context: SiteContext,
  page: LivePage,
  { header, ...meta }: Meta & { path: string; title: string; header?: Child },
): Promise<CachedResponse> {
  const { site } = context;
  const title = page.number > 1 ? `${meta.title} (${WORDS[site.language].page(page.number)})` : meta.title;
  const teasers = await teasersOf(blog, page.articles);
  return renderedPage(
    context,
    <SitePage context={context} meta={{ ...meta, title, path: pathOfPage(meta.path, page.number) }}>
      {header ?? <ListHead title={title} />}
      <Teasers teasers={teasers} site={site} layout="grid" />
      <Pager page={page} path={meta.path} site={site} />
    </SitePage>,
  );
}

export async function topicPage(
  blog: Blog,
  context: SiteContext,
  topic: string,
  number: number,
): Promise<CachedResponse> {
  const { name, ...page } = await readTopic(blog, READER, topic, number);
  if (!name) throw noSuchPage();
  if (topicSlug(name) !== topicSlug(topic)) throw new Moved(pathOfPage(paths.topic(name), number));
  const title = WORDS[context.site.language].about(name);
  return listPage(blog, context, page, {
    path: paths.topic(name),
    title,
    description: `${title} · ${context.site.name}`,
  });
}

export async function searchPage(
  blog: Blog,
  context: SiteContext,
  query: string,
  number: number,
): Promise<CachedResponse> {
  const { site } = context;
  const text = WORDS[site.language];
  const { words, ...page } = await search(blog, READER, query, number);
  const title = words.length ? text.resultsFor(query) : text.search;
  const teasers = await teasersOf(blog, page.articles);
  return renderedPage(
    context,
    <SitePage context={context} meta={{ title }} query={query}>
      <div class="results">
        <ListHead title={title} />
        {!teasers.length && <p class="quiet">{words.length ? text.noMatch(query) : text.searchHint}</p>}
        <Teasers teasers={teasers} site={site} layout="rows" words={words} />
        <Pager page={page} path={`/search?${new URLSearchParams({ q: query })}`} site={site} isByDate={false} />
      </div>
    </SitePage>,
  );
}

export function TopicCounts({ topics }: { topics: { name: string; count: number }[] }): Html {
  return (
    <p class="topic-cloud">
      {topics.map(({ name, count }) => (
        <a class="topic" href={paths.topic(name)}>
          {name} <small>{count}</small>
        </a>
      ))}
    </p>
  );
}

export async function topicsPage(blog: Blog, context: SiteContext): Promise<CachedResponse> {
  const words = WORDS[context.site.language];
  const topics = await readTopics(blog, READER, TOPICS_LISTED);
  return renderedPage(
    context,
    <SitePage context={context} meta={{ title: words.topics, path: '/topics' }}>
      <ListHead title={words.topics} />
      {topics.length ? <TopicCounts topics={topics} /> : <p class="quiet">{words.nothingYet}</p>}
    </SitePage>,
  );
}

export function NotFoundPage({ context }: { context: SiteContext }): Html {
  const words = WORDS[context.site.language];
  return (
    <SitePage context={context} meta={{ title: words.notFound }}>
      <ListHead title={words.notFound} />
      <p>{words.noSuchPage}</p>
      <p>
        <a href="/">{words.allArticles}</a>
      </p>
    </SitePage>
  );
}
