import { html, raw } from 'hono/html';
import type { Html } from '../../../web/document.tsx';
import { paths } from '../../paths.ts';
import type { SiteContext } from '../context.ts';
import { iconUrl, lookCss, versionOf } from '../files/look-files.ts';
import { analyticsOf } from '../serving/page-headers.ts';
import { WORDS } from './words.ts';

export interface Meta {
  title?: string;
  description?: string;
  /** The page's canonical path. Without one, search engines are asked to leave it out. */
  path?: string;
  image?: string;
  type?: 'article' | 'profile';
}

function MetaTags({ context: { site, origin }, meta }: { context: SiteContext; meta: Meta }): Html {
  const { title = site.name, path, image = '/card.png', type = 'website' } = meta;
  if (!path) return <meta name="robots" content="noindex" />;
  const description = meta.description || site.description || WORDS[site.language].describeBlog(site.name);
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
      <meta name="description" content={description} />
      <link rel="canonical" href={origin + path} />
      {Object.entries(graph).map(([name, content]) => (
        <meta property={`og:${name}`} content={content} />
      ))}
      <meta name="twitter:card" content="summary_large_image" />
    </>
  );
}

/** After every other stylesheet, so that the owner's rules win. */
export function LookStyles({ context: { look, previewer } }: { context: SiteContext }): Html {
  const css = lookCss(look);
  if (!css) return raw('');
  if (previewer) return <style>{raw(css.replaceAll('</', '<\\/'))}</style>;
  return <link rel="stylesheet" href={`/look.css?v=${versionOf(css)}`} />;
}

export function AnalyticsScripts({ context }: { context: SiteContext }): Html {
  const scripts = analyticsOf(context)?.scripts ?? [];
  // Not as JSX, which would move an async script ahead of the others.
  const tags = scripts.map(({ attributes, code }) => {
    const written = Object.entries(attributes).map(([name, value]) => html` ${name}="${value}"`);
    return html`<script${written}>${raw(code)}</script>`;
  });
  return html`${tags}`;
}

export function PageHead({ context, meta }: { context: SiteContext; meta: Meta }): Html {
  return (
    <>
      <MetaTags context={context} meta={meta} />
      <link rel="alternate" type="application/atom+xml" href={paths.feed} title={context.site.name} />
      {context.look.icon && <link rel="apple-touch-icon" href={iconUrl(context)} />}
    </>
  );
}

export function LinkedData({ data }: { data: object }): Html {
  // With no `<` in it, no title can end the element.
  const json = JSON.stringify({ '@context': 'https://schema.org', ...data }).replaceAll('<', '\\u003c');
  return <script type="application/ld+json">{raw(json)}</script>;
}
