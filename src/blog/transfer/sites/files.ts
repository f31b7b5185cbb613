// What the name and the place of a file say about it.
import { posix } from 'node:path';
import type { Markup } from '../../conversion/markup.ts';
import type { Folder } from '../folder.ts';

export const MARKDOWN = /\.(md|markdown|mdx|mdoc|mdown|mkdn?|mkdown)$/i;
const HTML = /\.html?$/i;
export const UNSUPPORTED_MARKUP = /\.(adoc|asciidoc|ad|org|rst|textile|pandoc|pdc|ipynb|[rq]md)$/i;
export const DATED_NAME = /^(\d{4}[-_.]\d\d?[-_.]\d\d?)(?:[-_ ]|$)/;
export const BLOG_FOLDER = /^(blogs?|posts?|articles?|news|entry|entries|notes|diary|journal|weblog)([-_][a-z]{2})?$/i;

const TOOLING =
  /^(_?vendor|themes|_site|dist|build|archetypes|scaffolds|_?templates|_layouts|_includes|venv|テンプレート)\//i;
const ABOUT_THE_PROJECT = /^(LICEN[CS]E|CHANGELOG|CONTRIBUTING|CODE_OF_CONDUCT|SECURITY|CLAUDE|AGENTS|GEMINI)\./;
const README = /^readme([._-][a-z]{2}(-[a-z]+)?)?\.\w+$/i;

export function isTooling(path: string): boolean {
  return TOOLING.test(path);
}

/** `base` is the site's own folder within the imported one: empty, or ending in `/`. */
export function whyNeverPost(path: string, base = ''): string | undefined {
  const name = posix.basename(path);
  if (ABOUT_THE_PROJECT.test(name) || README.test(name)) return 'It is a README or the like.';
  if (isTooling(path) || (path.startsWith(base) && isTooling(path.slice(base.length))))
    return 'It is among templates, dependencies or built files.';
  return undefined;
}

export function isContent(path: string): boolean {
  return MARKDOWN.test(path) || HTML.test(path) || UNSUPPORTED_MARKUP.test(path);
}

export function languageOf(path: string): Markup['language'] {
  if (HTML.test(path)) return 'html';
  return /\.mdx$/i.test(path) ? 'mdx' : 'markdown';
}

/** Without its extension. A folder's index file is named by the folder. */
export function nameOf(path: string): string {
  const { name, dir } = posix.parse(path.normalize());
  return /^index(\.[\w-]+)?$/.test(name) && dir ? posix.basename(dir) : name;
}

export function withoutDate(name: string): string {
  return name.replace(DATED_NAME, '') || name;
}

/** From the nearest outwards, without a final `/`. */
export function foldersOf(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index)).reverse();
}

/** A folder that a setting names, in the form of `base`. */
export function subfolder(base: string, ...names: string[]): string {
  return posix.join(base || '.', ...names, '/').replace(/^\.\/$/, '');
}

/** The paths below a folder, from that folder on. */
export function pathsIn({ paths }: Folder, base: string): string[] {
  return paths.flatMap((path) => (path.startsWith(base) ? path.slice(base.length) : []));
}
