// What the front matter and the file's name say of a post, under the keys of the usual generators.
import { TOPIC_SEPARATOR } from '../../articles/topic-names.ts';
import { parseDate } from '../dates.ts';
import { type Fields, firstText, textOf, textsOf, toFields } from '../front-matter.ts';
import type { Post } from '../old-blog.ts';
import { DATED_NAME, nameOf } from './files.ts';
import { isDateLike } from './visibility.ts';

const MARKDOWN_LINK = /\[([^[\]]*)\]\([^()]*\)/g;

export function firstHeading(body: string): string | undefined {
  return /^\s*#[ \t]+([^\r\n]+)/.exec(body)?.[1]?.replace(/ #+ *$/, '');
}

export function topicsOf(fields: Fields): string[] {
  return ['topics', 'tags', 'tag', 'categories', 'category']
    .flatMap((key) => textsOf(fields.get(key) ?? toFields(fields.get('taxonomies')).get(key), 'name', 'label', 'title'))
    .flatMap((text) => text.split(TOPIC_SEPARATOR))
    .map((name) => name.trim())
    .filter(Boolean);
}

/** `known` holds the site's list of authors, to which Docusaurus and Jekyll refer by key. */
export function authorOf(fields: Fields, known?: Map<string, string>): string | undefined {
  const value = fields.get('authors') ?? fields.get('author') ?? toFields(fields.get('params')).get('author');
  const names = textsOf(value, 'displayname', 'name', 'key').map((name) => known?.get(name) ?? name);
  return names.join(', ').replace(MARKDOWN_LINK, '$1') || undefined;
}

export function coverOf(fields: Fields): string | undefined {
  const keys = ['coverimage', 'cover', 'image', 'heroimage', 'featuredimage', 'eyecatch', 'thumbnail', 'images'];
  return keys.flatMap((key) => textsOf(fields.get(key), 'image', 'path', 'src', 'url'))[0];
}

function writtenDateOf(fields: Fields, path: string): string | undefined {
  const published = textOf(fields.get('published'));
  return (
    firstText(fields, 'publishdate', 'pubdate', 'pubdatetime', 'publishedat', 'publisheddate') ||
    (isDateLike(published) && published) ||
    firstText(fields, 'date', 'createdat', 'created') ||
    DATED_NAME.exec(nameOf(path))?.[1]?.replaceAll('_', '-') ||
    /(?:^|\/)(\d{4}[/-]\d\d[/-]\d\d)[/-]/.exec(path)?.[1]
  );
}

export function updatedOf(fields: Fields, timeZone: string): Post['updated'] {
  const keys = ['updated', 'updatedat', 'updateddate', 'lastmod', 'lastmodifiedat', 'modified', 'moddatetime'];
  const written = firstText(fields, ...keys) || firstText(toFields(fields.get('lastupdate')), 'date');
  // Some themes use these keys as switches.
  return isDateLike(written) ? parseDate(written, timeZone) : undefined;
}

export function datesOf(fields: Fields, path: string, timeZone: string): Pick<Post, 'date' | 'updated'> {
  const date = writtenDateOf(fields, path);
  return { date: date ? parseDate(date, timeZone) : undefined, updated: updatedOf(fields, timeZone) };
}
