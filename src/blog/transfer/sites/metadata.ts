// What the front matter and the file's name say of an article, under the keys of the usual generators.
import { posix } from 'node:path';
import { MAX_NAME_LENGTH } from '../../../accounts/names.ts';
import { sha256 } from '../../../base/secrets.ts';
import { isLongerThan, oneLine, quote, shorten } from '../../../base/text.ts';
import { TOPIC_SEPARATOR, topicSlug } from '../../articles/topic-names.ts';
import { LIMITS } from '../../limits.ts';
import { parseDate } from '../dates.ts';
import { type Fields, firstText, textOf, textsOf, toFields } from '../front-matter.ts';
import { DATED_NAME, type Layout } from './layouts.ts';
import { isDateLike } from './visibility.ts';

/** Without its extension. A page bundle is named by its folder. */
export function nameOf(path: string): string {
  const { name, dir } = posix.parse(path.normalize());
  return /^index(\.[\w-]+)?$/.test(name) && dir ? posix.basename(dir) : name;
}

export function titleOf(fields: Fields, body: string, path: string): string {
  const heading = /^\s*#[ \t]+([^\r\n]+)/.exec(body)?.[1]?.replace(/ #+ *$/, '');
  return firstText(fields, 'title') || heading || nameOf(path).replace(DATED_NAME, '') || nameOf(path);
}

export function slugOf(fields: Fields, path: string, layout: Layout): string {
  // The others put the whole name into the URL.
  const dropsDate = ['Jekyll', 'Docusaurus', 'Markdown'].includes(layout.name);
  const wanted =
    posix.basename(firstText(fields, 'slug')) || (dropsDate && nameOf(path).replace(DATED_NAME, '')) || nameOf(path);
  const slug = wanted
    .slice(0, 1000)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[^a-z0-9_-]+/g, '-')
    .slice(0, LIMITS.slug);
  return (
    (slug === wanted && /^[a-z0-9]/.test(slug) ? slug : slug.replace(/^[_-]+|-+$/g, '')) || sha256(wanted).slice(0, 10)
  );
}

export function summaryOf(fields: Fields, warnings: string[]): string {
  const summary = oneLine(firstText(fields, 'summary', 'description', 'excerpt'));
  if (!isLongerThan(summary, LIMITS.summary)) return summary;
  warnings.push(`The summary was cut to ${LIMITS.summary} characters.`);
  return shorten(summary, LIMITS.summary - 1);
}

export function topicsOf(fields: Fields, layout: Layout, warnings: string[]): string[] {
  const names = ['topics', 'tags', 'tag', 'categories', 'category'].flatMap((key) => {
    const value = fields.get(key) ?? toFields(fields.get('taxonomies')).get(key);
    const isSpaced =
      layout.name === 'Jekyll' && key.endsWith('s') && typeof value === 'string' && !TOPIC_SEPARATOR.test(value);
    return textsOf(value, 'name', 'label', 'title').flatMap((text) => text.split(isSpaced ? /\s+/ : TOPIC_SEPARATOR));
  });
  const kept = new Map<string, string>();
  for (const name of names.map(oneLine).filter(Boolean)) {
    if (kept.has(topicSlug(name))) continue;
    if (kept.size < LIMITS.topicCount && !isLongerThan(name, LIMITS.topic) && !/^\.+$/.test(topicSlug(name)))
      kept.set(topicSlug(name), name);
    else
      warnings.push(
        `The topic ${quote(name)} was left out: an article has ${LIMITS.topicCount} of up to ${LIMITS.topic} characters.`,
      );
  }
  return [...kept.values()];
}

/** `known` holds the site's list of authors, to which Docusaurus and Jekyll refer by key. */
export function authorOf(fields: Fields, known: Map<string, string>): string | undefined {
  const value = fields.get('authors') ?? fields.get('author') ?? toFields(fields.get('params')).get('author');
  const names = textsOf(value, 'name', 'key').map((name) => known.get(name) ?? name);
  return shorten(oneLine(names.join(', ')).toWellFormed(), MAX_NAME_LENGTH - 1).replace(/^\.+$/, '') || undefined;
}

export function datesOf(fields: Fields, path: string, timeZone: string): { date?: string; updated?: string } {
  const published = textOf(fields.get('published'));
  const date =
    firstText(fields, 'publishdate', 'pubdate', 'pubdatetime', 'publishedat', 'publisheddate') ||
    (isDateLike(published) && published) ||
    firstText(fields, 'date', 'createdat', 'created') ||
    DATED_NAME.exec(nameOf(path))?.[1]?.replaceAll('_', '-') ||
    /(?:^|\/)(\d{4}[/-]\d\d[/-]\d\d)[/-]/.exec(path)?.[1];
  const updated =
    firstText(fields, 'updated', 'updatedat', 'updateddate', 'lastmod', 'lastmodifiedat', 'modified', 'moddatetime') ||
    firstText(toFields(fields.get('lastupdate')), 'date');
  return {
    date: date ? parseDate(date, timeZone) : undefined,
    updated: updated ? parseDate(updated, timeZone) : undefined,
  };
}

export function coverOf(fields: Fields): string | undefined {
  const keys = ['coverimage', 'cover', 'image', 'heroimage', 'featuredimage', 'eyecatch', 'thumbnail', 'images'];
  return keys.flatMap((key) => textsOf(fields.get(key), 'image', 'path', 'src', 'url'))[0];
}

export function oldPathsOf(fields: Fields, path: string, { name, base }: Layout): string[] {
  // Hugo reads an alias without a leading slash as beside the page.
  const section =
    name === 'Hugo' ? posix.dirname(path.slice(`${base}content`.length).replace(/\/index\.[^/]+$/, '')) : '/';
  const aliases = textsOf(fields.get('aliases') ?? fields.get('alias')).map((alias) =>
    /^(\/|https?:)/.test(alias) ? alias : posix.join(section, alias),
  );
  // Qiita's `url` is the article's place on another site.
  const own = ['permalink', 'url'].map((key) => firstText(fields, key)).filter((url) => url && !url.includes(':'));
  const slug = firstText(fields, 'slug');
  return [
    ...aliases,
    ...textsOf(fields.get('redirectfrom')),
    ...own,
    ...(slug && name === 'Docusaurus' ? [posix.join('/blog', slug)] : []),
  ];
}
