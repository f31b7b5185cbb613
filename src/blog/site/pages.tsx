import type { Child } from 'hono/jsx';
import type { LivePage } from '../core/reading.ts';
import { Byline, languageOf } from '../views/article.tsx';
import { Brand, Document, type Html } from '../views/document.tsx';
import type { Failure } from '../views/failure.ts';
import { paths } from '../views/paths.ts';

export function SitePage(props: { title?: string; description?: string; children: Child }): Html {
  const { title, description, children } = props;
  return (
    <Document title={title} head={description && <meta name="description" content={description} />}>
      <header class="masthead">
        <div class="column">
          <Brand href="/" />
        </div>
      </header>
      <main class="column">{children}</main>
    </Document>
  );
}

export function ListPage({ page, path }: { page: LivePage; path: string }): Html {
  const { articles, number, hasMore, topicName } = page;
  return (
    <SitePage title={topicName}>
      <h1 class="list-title">{topicName ?? 'Articles'}</h1>
      {!articles.length && <p class="quiet">Nothing has been published yet.</p>}
      {articles.map(({ title, slug, summary, author_name, published_at, topics }) => (
        <article class="teaser" lang={languageOf(title, summary)}>
          <h2>
            <a href={paths.article(slug)}>{title}</a>
          </h2>
          {summary && <p class="summary">{summary}</p>}
          <Byline author={author_name} date={published_at} topics={topics} />
        </article>
      ))}
      {(number > 1 || hasMore) && (
        <nav class="pager" aria-label="Pages">
          {number > 1 && (
            <a rel="prev" href={number === 2 ? path : `${path}?page=${number - 1}`}>
              ← Newer
            </a>
          )}
          {hasMore && (
            <a rel="next" href={`${path}?page=${number + 1}`}>
              Older →
            </a>
          )}
        </nav>
      )}
    </SitePage>
  );
}

export function FailurePage({ title, message }: Failure): Html {
  return (
    <SitePage title={title}>
      <h1 class="list-title">{title}</h1>
      <p>{message}</p>
      <p>
        <a href="/">See all articles</a>
      </p>
    </SitePage>
  );
}
