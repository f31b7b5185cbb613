import { raw } from 'hono/html';
import type { Child } from 'hono/jsx';
import { Document, type Html } from '../../../web/document.tsx';
import type { LookImage } from '../../look/look.ts';
import { smallImagePath } from '../../markdown/image-sizes.ts';
import { paths } from '../../paths.ts';
import type { SiteContext } from '../context.ts';
import { iconUrl } from '../files/look-files.ts';
import { AnalyticsScripts, LookStyles, type Meta, PageHead } from './page-head.tsx';
import { WORDS } from './words.ts';

const LOGO_HEIGHT = 36;
const MAX_DEVICE_PIXEL_RATIO = 3;

/** `heading-ids.ts` keeps it from an article's headings. */
const MAIN_ID = 'mainContent';

function logoSource({ id, width, height }: LookImage): { src: string; width: number; height: number } {
  const shown = Math.max(1, Math.round((width * LOGO_HEIGHT) / height));
  return { src: smallImagePath(id, shown * MAX_DEVICE_PIXEL_RATIO), width: shown, height: LOGO_HEIGHT };
}

function Brand({ context: { site, look } }: { context: SiteContext }): Html {
  const logo = look.logo ?? look.darkLogo;
  const dark = look.logo && look.darkLogo && logoSource(look.darkLogo);
  const hidesName = !!logo && look.hidesName;
  return (
    <a class="brand" href="/">
      {logo && (
        <picture class={look.darkLogo ? 'logo' : 'logo for-light'}>
          {dark && (
            <source
              media="screen and (prefers-color-scheme: dark)"
              srcset={dark.src}
              width={dark.width}
              height={dark.height}
            />
          )}
          <img {...logoSource(logo)} alt={hidesName ? site.name : ''} />
        </picture>
      )}
      {!hidesName && <span>{site.name}</span>}
    </a>
  );
}

function Masthead({ context, query }: { context: SiteContext; query?: string }): Html {
  const words = WORDS[context.site.language];
  const links = [
    { label: words.topics, url: '/topics' },
    { label: words.authors, url: '/authors' },
    ...context.look.links,
  ];
  return (
    <header class="masthead">
      <a class="skip" href={`#${MAIN_ID}`}>
        {words.skip}
      </a>
      <div class="column wide site-bar">
        <Brand context={context} />
        <div>
          <nav aria-label={words.menu}>
            {links.map(({ label, url }) => (
              <a href={url}>{label}</a>
            ))}
          </nav>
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
      </div>
    </header>
  );
}

function Colophon({ context: { site, look } }: { context: SiteContext }): Html {
  const words = WORDS[site.language];
  return (
    <footer class="colophon">
      <div class="column wide">
        <div>
          <a class="name" href="/">
            {site.name}
          </a>
          {look.footer.html && <div class="own-text">{raw(look.footer.html)}</div>}
        </div>
        <p>
          <a href="/topics">{words.topics}</a>
          <a href="/authors">{words.authors}</a>
          <a href={paths.feed}>{words.feed}</a>
        </p>
      </div>
    </footer>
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
  const { site, previewer } = context;
  const head = (
    <>
      <PageHead context={context} meta={meta} />
      {props.head}
      <LookStyles context={context} />
      <AnalyticsScripts context={context} />
    </>
  );
  return (
    <Document
      stylesheet="site.css"
      title={meta.title}
      name={site.name}
      language={site.language}
      icon={iconUrl(context)}
      head={head}
      isInert={!!previewer}
    >
      <Masthead context={context} query={query} />
      <main id={MAIN_ID} class="column wide">
        {children}
      </main>
      <Colophon context={context} />
    </Document>
  );
}
