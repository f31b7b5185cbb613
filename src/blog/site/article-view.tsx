import { raw } from 'hono/html';
import { assetUrl } from '../../web/assets.ts';
import type { Html } from '../../web/document.tsx';
import { languageOf } from '../../web/language.ts';
import type { ArticleKind } from '../articles/articles.ts';
import type { Content } from '../articles/content.ts';
import type { Author } from '../authors/public-authors.ts';
import type { Facts, FinishedRendering } from '../markdown/facts.ts';
import { translateLabels } from '../markdown/finishing/finish.ts';
import { columnSizes, imageSources } from '../markdown/image-sizes.ts';
import { classifyImage } from '../markdown/images.ts';
import type { SiteSettings } from '../settings/site.ts';
import { AuthorLink } from './pages/people.tsx';
import { TopicLinks } from './pages/teasers.tsx';
import { formatDate, WORDS } from './pages/words.ts';

const MIN_HEADINGS_FOR_CONTENTS = 3;
const MAX_HEADINGS_IN_CONTENTS = 200;

export interface ArticleHeader extends Omit<Content, 'body'> {
  kind: ArticleKind;
  author_name: string;
  published_at: string | null;
  live_at?: string | null;
}

function Byline({ article, author, site }: { article: ArticleHeader; author?: Author; site: SiteSettings }): Html {
  const { author_name, published_at, live_at } = article;
  const [published, updated] = [published_at, live_at].map((at) => at && formatDate(at, site));
  return (
    <p class="byline">
      {author ? <AuthorLink author={author} /> : author_name && <bdi class="author">{author_name}</bdi>}
      {published_at && <time datetime={published_at}>{published}</time>}
      {live_at && updated !== published && (
        <time datetime={live_at}>
          {WORDS[site.language].updated} {updated}
        </time>
      )}
    </p>
  );
}

function Cover({ cover }: { cover: NonNullable<FinishedRendering['cover']> }): Html {
  const { url, width, height } = cover;
  const source = classifyImage(url);
  const sources =
    source.kind === 'own' && width && height
      ? imageSources({ ...cover, ...source, width, height }, columnSizes())
      : { src: url };
  return <img class="cover" {...sources} width={width} height={height} alt="" fetchpriority="high" />;
}

/** The two highest levels that the article uses. */
function Contents({ headings, site }: { headings: Facts['headings']; site: SiteSettings }): Html {
  const top = headings.reduce((highest, { level }) => Math.min(highest, level), 6);
  const listed = headings.filter(({ level, text }) => level <= top + 1 && text).slice(0, MAX_HEADINGS_IN_CONTENTS);
  const label = WORDS[site.language].contents;
  if (listed.length < MIN_HEADINGS_FOR_CONTENTS) return raw('');
  return (
    <nav class="contents" aria-label={label}>
      <details open>
        <summary>{label}</summary>
        <ol>
          {listed.map(({ level, text, id }) => (
            <li class={level > top ? 'inner' : undefined}>
              <a href={`#${id}`}>{text}</a>
            </li>
          ))}
        </ol>
      </details>
    </nav>
  );
}

/** What the page's head needs for this body, and no more. */
export function BodyAssets({ facts }: { facts: Facts }): Html {
  return (
    <>
      {facts.hasMath && <link rel="stylesheet" href={assetUrl('math.css')} />}
      <script type="module" src={assetUrl('article.js')} />
      {facts.hasEmbed && <script type="module" src={assetUrl('embeds.js')} />}
      {facts.hasDiagram && <script type="module" src={assetUrl('diagrams.js')} />}
    </>
  );
}

/** The public page and the preview both use this, so a reviewer sees what readers will. */
export function ArticleView({
  article,
  author,
  rendering,
  site,
}: {
  article: ArticleHeader;
  /** Without one, only the name shows. */
  author?: Author;
  rendering: FinishedRendering;
  site: SiteSettings;
}): Html {
  const { cover, facts, html, lead } = rendering;
  const language = languageOf(article.title, lead) ?? site.language;
  return (
    <article class="article" lang={language}>
      <header>
        <h1>{article.title}</h1>
        {article.summary && <p class="summary">{article.summary}</p>}
        {article.kind === 'article' && [
          <Byline article={article} author={author} site={site} />,
          <TopicLinks names={article.topics} />,
        ]}
        {cover && <Cover cover={cover} />}
      </header>
      <Contents headings={facts.headings} site={site} />
      <div class="prose">{raw(translateLabels(html, language))}</div>
    </article>
  );
}
