import type { Child } from 'hono/jsx';
import { READER } from '../../../audit/actor.ts';
import type { Html } from '../../../web/document.tsx';
import { languageOf } from '../../../web/language.ts';
import { type Author, readAuthorsOf } from '../../authors/public-authors.ts';
import type { Blog } from '../../blog.ts';
import { readImageSizes } from '../../images/visibility.ts';
import { type ImageSize, imageSources } from '../../markdown/image-sizes.ts';
import { classifyImage } from '../../markdown/images.ts';
import { paths } from '../../paths.ts';
import type { LivePage } from '../../publishing/live/live-page.ts';
import { markWords } from '../../search/snippet.ts';
import type { Site } from '../../settings/site.ts';
import { Artwork, artworkFor } from './artwork.tsx';
import { AuthorLink } from './people.tsx';
import { formatDate, WORDS } from './words.ts';

const TOPICS_SHOWN = 3;
const COLUMNS = 3;
/** By a teaser's size, as `teasers.css` lays it out. */
const PICTURE_WIDTHS = {
  whole: '(min-width: 40rem) min(55vw, 38rem), 90vw',
  half: '(min-width: 40rem) min(50vw, 33rem), 90vw',
  third: '(min-width: 40rem) 22rem, 7rem',
  row: '(min-width: 40rem) 11rem, 7rem',
};

type Size = keyof typeof PICTURE_WIDTHS;

export type Teaser = LivePage['articles'][number] & { author?: Author; cover?: { id: string } & ImageSize };

/** Adds what a list shows beside an article's own fields. */
export async function teasersOf(blog: Blog, articles: LivePage['articles']): Promise<Teaser[]> {
  // A cover on another host stays out, so that a list contacts none.
  const coverIds = articles.map(({ cover_image }) => {
    const cover = classifyImage(cover_image ?? '');
    return cover.kind === 'own' ? cover.id : '';
  });
  const sizes = await readImageSizes(blog, READER, coverIds.filter(Boolean));
  const authors = await readAuthorsOf(blog, READER, articles);
  return articles.map((article, index) => {
    const id = coverIds[index] ?? '';
    const size = sizes.get(id);
    return { ...article, author: authors[index], cover: size && { id, ...size } };
  });
}

function marked(text: string, words: string[] | undefined): Child {
  return words ? markWords(text, words).map((piece) => (piece.isMatch ? <mark>{piece.text}</mark> : piece.text)) : text;
}

export function TopicLinks({ names }: { names: string[] }): Html {
  return (
    <>
      {names.length > 0 && (
        <p class="topics">
          {names.map((name) => (
            <a class="topic" href={paths.topic(name)}>
              {name}
            </a>
          ))}
        </p>
      )}
    </>
  );
}

interface TeaserProps {
  site: Site;
  /** Those that were searched for. */
  words?: string[];
}

function TeaserView({
  teaser,
  artwork,
  site,
  size,
  words,
}: TeaserProps & { teaser: Teaser; artwork: string; size: Size }): Html {
  const { title, author, cover, published_at } = teaser;
  const summary = teaser.snippet ?? (teaser.summary || teaser.lead);
  return (
    <article class={`teaser ${size}`} lang={languageOf(title, summary ?? '')}>
      {cover ? (
        <img
          class="picture"
          {...imageSources(cover, PICTURE_WIDTHS[size])}
          alt=""
          width={cover.width}
          height={cover.height}
          loading={size === 'whole' || size === 'half' ? undefined : 'lazy'}
          decoding="async"
        />
      ) : (
        <Artwork article={teaser} classes={artwork} />
      )}
      <div>
        <h2>
          <a href={paths.live(teaser)}>{marked(title, words)}</a>
        </h2>
        {summary && <p class="summary">{marked(summary, words)}</p>}
        <TopicLinks names={teaser.topics.slice(0, TOPICS_SHOWN)} />
        <p class="byline">
          {author && <AuthorLink author={author} />}
          <time datetime={published_at}>{formatDate(published_at, site)}</time>
        </p>
      </div>
    </article>
  );
}

type Layout = 'leading' | 'grid' | 'rows';

/** A leading list makes its first one or two larger, so that its last row is full. */
function sizeOf(layout: Layout, index: number, count: number): Size {
  if (layout === 'rows') return 'row';
  const larger = layout === 'leading' ? count % COLUMNS : 0;
  if (index >= larger) return 'third';
  return larger === 1 ? 'whole' : 'half';
}

export function Teasers({ teasers, layout, ...props }: TeaserProps & { teasers: Teaser[]; layout: Layout }): Html {
  const artworks = artworkFor(teasers);
  return (
    <div class="teasers">
      {teasers.map((teaser, index) => (
        <TeaserView
          {...props}
          teaser={teaser}
          artwork={artworks[index] ?? ''}
          size={sizeOf(layout, index, teasers.length)}
        />
      ))}
    </div>
  );
}

export function pathOfPage(path: string, number: number): string {
  return number === 1 ? path : `${path}${path.includes('?') ? '&' : '?'}page=${number}`;
}

export function Pager(props: { page: LivePage; path: string; site: Site; isByDate?: boolean }): Html {
  const { page, path, site, isByDate = true } = props;
  const words = WORDS[site.language];
  return (
    <>
      {(page.number > 1 || page.hasMore) && (
        <nav class="pager" aria-label={words.pages}>
          {page.number > 1 && (
            <a rel="prev" href={pathOfPage(path, page.number - 1)}>
              {isByDate ? words.newer : words.previous}
            </a>
          )}
          {page.hasMore && (
            <a rel="next" href={pathOfPage(path, page.number + 1)}>
              {isByDate ? words.older : words.next}
            </a>
          )}
        </nav>
      )}
    </>
  );
}

/** A part of a page, named by a label. The titles of its articles are the headings. */
export function Section({ label, name, children }: { label: string; name: string; children: Child }): Html {
  return (
    <section class={name} aria-label={label}>
      <p class="section-label" aria-hidden="true">
        {label}
      </p>
      {children}
    </section>
  );
}
