import { READER } from '../../../audit/actor.ts';
import type { CachedResponse } from '../../../web/cached-response.ts';
import type { Html } from '../../../web/document.tsx';
import { noSuchPage } from '../../../web/failure.ts';
import { type Author, readAuthors } from '../../authors/public-authors.ts';
import type { Blog } from '../../blog.ts';
import { paths } from '../../paths.ts';
import { readIndex, readTopics } from '../../publishing/live/live-articles.ts';
import { readListed } from '../../publishing/live/related.ts';
import type { SiteContext } from '../context.ts';
import { renderedPage } from '../serving/rendered-page.ts';
import { SitePage } from './layout.tsx';
import { listPage, TopicCounts } from './lists.tsx';
import { Face } from './people.tsx';
import { Pager, Section, Teasers, teasersOf } from './teasers.tsx';
import { WORDS } from './words.ts';

const FACES = 8;
const TOPICS = 10;

function Faces({ authors }: { authors: Author[] }): Html {
  return (
    <p class="faces">
      {authors.map((author) => (
        <a href={paths.author(author.slug)} aria-label={author.name} title={author.name}>
          <Face author={author} />
        </a>
      ))}
    </p>
  );
}

export async function frontPage(blog: Blog, context: SiteContext, number: number): Promise<CachedResponse> {
  const { site, look } = context;
  const words = WORDS[site.language];
  const page = await readIndex(blog, READER, number);
  if (number > 1 && !page.articles.length) throw noSuchPage();
  if (number > 1) return listPage(blog, context, page, { path: '/', title: words.articles });

  const pinned = await teasersOf(blog, await readListed(blog, READER, look.pinned));
  const latest = await teasersOf(
    blog,
    page.articles.filter(({ id }) => !look.pinned.includes(id)),
  );
  const authors = await readAuthors(blog, READER, FACES);
  const topics = await readTopics(blog, READER, TOPICS);
  return renderedPage(
    context,
    <SitePage context={context} meta={{ path: '/' }}>
      <header class="hero">
        <div>
          <h1>{site.name}</h1>
          {site.description && <p class="summary">{site.description}</p>}
        </div>
        {authors.length > 1 && <Faces authors={authors} />}
        {topics.length > 0 && <TopicCounts topics={topics} />}
      </header>
      {!page.articles.length && <p class="quiet">{words.nothingYet}</p>}
      {pinned.length > 0 && (
        <Section name="pinned" label={words.pinned}>
          <Teasers teasers={pinned} site={site} layout="leading" />
        </Section>
      )}
      {latest.length > 0 && (
        <Section name="latest" label={words.latest}>
          <Teasers teasers={latest} site={site} layout={pinned.length ? 'grid' : 'leading'} />
        </Section>
      )}
      <Pager page={page} path="/" site={site} />
    </SitePage>,
  );
}
