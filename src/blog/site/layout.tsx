import type { Child } from 'hono/jsx';
import { Brand, Document, type Html } from '../../web/document.tsx';
import type { Site } from '../settings/site.ts';
import { WORDS } from './words.ts';

/** What every public response is made with. */
export interface SiteContext {
  site: Site;
  origin: string;
}

export interface Meta {
  title?: string;
  description?: string;
  /** The page's canonical path. Without one, search engines are asked to leave it out. */
  path?: string;
  image?: string;
  type?: 'article';
}

function MetaTags({ context: { site, origin }, meta }: { context: SiteContext; meta: Meta }): Html {
  const { title = site.name, description = site.description, path, image = '/card.png', type = 'website' } = meta;
  if (!path) return <meta name="robots" content="noindex" />;
  const graph = {
    type,
    title,
    description,
    url: origin + path,
    image: new URL(image, origin).href,
    site_name: site.name,
    locale: site.language === 'ja' ? 'ja_JP' : 'en_US',
  };
  return (
    <>
      {description && <meta name="description" content={description} />}
      <link rel="canonical" href={origin + path} />
      {Object.entries(graph).map(([name, content]) => content && <meta property={`og:${name}`} content={content} />)}
      <meta name="twitter:card" content="summary_large_image" />
    </>
  );
}

export function SitePage(props: {
  context: SiteContext;
  meta: Meta;
  query?: string;
  head?: Child;
  children: Child;
}): Html {
  const { context, meta, query, children } = props;
  const { site } = context;
  const words = WORDS[site.language];
  const head = (
    <>
      <MetaTags context={context} meta={meta} />
      <link rel="alternate" type="application/atom+xml" href="/feed.xml" title={site.name} />
      {props.head}
    </>
  );
  return (
    <Document stylesheet="site.css" title={meta.title} name={site.name} language={site.language} head={head}>
      <header class="masthead">
        <div class="column wide site-bar">
          <Brand href="/" name={site.name} />
          <a class="section" href="/topics">
            {words.topics}
          </a>
          <search>
            <form action="/search">
              <input
                type="search"
                name="q"
                value={query}
                maxlength={200}
                placeholder={words.search}
                aria-label={words.search}
              />
            </form>
          </search>
        </div>
      </header>
      <main class={meta.type === 'article' ? 'column wide' : 'column'}>{children}</main>
      <footer class="colophon">
        <div class="column wide">
          <a href="/">{site.name}</a>
          <a href="/topics">{words.topics}</a>
          <a href="/feed.xml">{words.feed}</a>
        </div>
      </footer>
    </Document>
  );
}
