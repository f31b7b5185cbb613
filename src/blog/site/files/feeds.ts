// What programs read: the Atom feed, the sitemap, robots.txt, llms.txt and an article's Markdown.

import { setImmediate } from 'node:timers/promises';
import { html as escaped, raw } from 'hono/html';
import { READER } from '../../../audit/actor.ts';
import { languageOf } from '../../../web/language.ts';
import { readAuthors } from '../../authors/public-authors.ts';
import type { Blog } from '../../blog.ts';
import { forFeed, translateLabels } from '../../markdown/finishing/finish.ts';
import { paths } from '../../paths.ts';
import {
  type LiveArticle,
  readAddresses,
  readLatest,
  readLiveRendering,
  readTopics,
} from '../../publishing/live/live-articles.ts';
import type { SiteContext } from '../context.ts';
import { AUTHORS_LISTED } from '../pages/author-pages.tsx';
import { iconUrl } from './look-files.ts';

const FEED_ENTRIES = 20;
/** Feed readers give up on a feed of a few megabytes. A longer article comes as its summary. */
const MAX_FEED_ENTRY_LENGTH = 200_000;
/** With the topics and the authors, within the 50,000 that a sitemap may hold. */
const SITEMAP_ARTICLES = 45_000;
const SITEMAP_TOPICS = 4000;
const LLMS_ENTRIES = 1000;

/** XML has no way to spell these characters, not even an escape. */
function toXml(markup: unknown): string {
  const text = String(markup).replace(/(?![\t\n\r])[\p{Cc}\uFFFE\uFFFF]/gu, '');
  return `<?xml version="1.0" encoding="utf-8"?>\n${text}\n`;
}

export async function atomFeed(blog: Blog, context: SiteContext): Promise<string> {
  const { site, origin } = context;
  const articles = await readLatest(blog, READER, FEED_ENTRIES);
  const entries = [];
  for (const article of articles) {
    // SQLite answers at once, so without this no other request would run until the last entry.
    await setImmediate();
    const { html, lead } = await readLiveRendering(blog, READER, article, site);
    const url = origin + paths.live(article);
    const content = forFeed(
      translateLabels(html, languageOf(article.title, lead) ?? site.language),
      url,
      MAX_FEED_ENTRY_LENGTH,
    );
    // The id stays the same under a new slug or a corrected date, which would otherwise show as a new entry.
    const firstDay = (article.original_published_at ?? article.published_at).slice(0, 10);
    entries.push(escaped`
<entry>
  <id>tag:${new URL(origin).hostname},${firstDay}:articles/${article.id}</id>
  <title>${article.title}</title>
  <link href="${url}"/>
  <published>${article.published_at}</published>
  <updated>${article.live_at}</updated>
  <author><name>${article.author_name || site.name}</name></author>
  ${article.topics.map((name) => escaped`<category term="${name}"/>`)}
  <summary>${article.summary || lead}</summary>
  ${content !== undefined && escaped`<content type="html">${content}</content>`}
</entry>`);
  }
  const updated = new Date(Math.max(0, ...articles.map(({ live_at }) => Date.parse(live_at)))).toISOString();
  return toXml(escaped`<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="${site.language}">
<id>${origin}/</id>
<title>${site.name}</title>
<subtitle>${site.description}</subtitle>
<link href="${origin}/"/>
<link rel="self" href="${origin}/feed.xml"/>
<icon>${origin}${iconUrl(context)}</icon>
<updated>${updated}</updated>${raw(entries.join(''))}
</feed>`);
}

export async function sitemap(blog: Blog, { origin }: SiteContext): Promise<string> {
  const entry = (path: string, changed?: string | null): unknown =>
    escaped`<url><loc>${origin + path}</loc>${changed && escaped`<lastmod>${changed}</lastmod>`}</url>`;
  const entries = [
    entry('/'),
    ...(await readAddresses(blog, READER, SITEMAP_ARTICLES)).map((article) =>
      entry(paths.live(article), article.live_at),
    ),
    ...(await readTopics(blog, READER, SITEMAP_TOPICS)).map(({ name }) => entry(paths.topic(name))),
    ...(await readAuthors(blog, READER, AUTHORS_LISTED)).map(({ slug }) => entry(paths.author(slug))),
  ];
  return toXml(`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${entries.join('\n')}\n</urlset>`);
}

export function robots({ origin }: SiteContext): string {
  const closed = ['/admin', '/api/', '/uploads/', '/search'].map((path) => `Disallow: ${path}\n`);
  return `User-agent: *\n${closed.join('')}\nSitemap: ${origin}/sitemap.xml\n`;
}

/** Plain text, so that it stays plain inside Markdown. */
function literal(text: string): string {
  return text.replace(/[\\[\]`*_<>&~$#]/g, '\\$&');
}

export async function llmsText(blog: Blog, { site, origin }: SiteContext): Promise<string> {
  const lines = (await readLatest(blog, READER, LLMS_ENTRIES)).map((article) => {
    const { title, summary, lead } = article;
    const note = summary || lead;
    return `- [${literal(title)}](${origin}${paths.markdown(article)})${note ? `: ${literal(note)}` : ''}\n`;
  });
  return `# ${literal(site.name)}\n\n${site.description && `> ${literal(site.description)}\n\n`}## Articles\n\n${lines.join('')}`;
}

export async function articleMarkdown(blog: Blog, { site }: SiteContext, article: LiveArticle): Promise<string> {
  return `# ${literal(article.title)}\n\n${(await readLiveRendering(blog, READER, article, site)).markdown}`;
}
