import { posix } from 'node:path';
import { Refusal } from '../../../base/refusal.ts';
import { TOPIC_SEPARATOR } from '../../articles/topic-names.ts';
import type { Folder } from '../folder.ts';
import {
  type Fields,
  firstText,
  parseData,
  type SourceFile,
  splitFrontMatter,
  textsOf,
  toFields,
} from '../front-matter.ts';
import type { OldBlog, Post, ReadOptions, Skipped } from '../old-blog.ts';
import { DATED_NAME, detectLayout, filesInOtherMarkup, type Layout, markdownFiles, whyNoArticle } from './layouts.ts';
import { coverOf, datesOf, nameOf, oldPathsOf, titleOf } from './metadata.ts';
import { findHidden } from './site-settings.ts';
import { whyPrivate } from './visibility.ts';

export interface OldSite extends OldBlog {
  /** Reads one file as a post, whether or not `entries` lists it as one. */
  readPost(path: string): Promise<Post>;
}

async function readAuthors(folder: Folder, { base }: Layout): Promise<Map<string, string>> {
  const path = folder.find(`${base}blog/authors.yml`) ?? folder.find(`${base}_data/authors.yml`);
  try {
    const list = path && parseData(await folder.readText(path), 'yaml', { lastKeyWins: true });
    return new Map(
      Object.entries(list || {}).map(([key, author]) => [key, firstText(toFields(author), 'name') || key]),
    );
  } catch {
    // Without it, an author goes by their key.
    return new Map();
  }
}

function topicsOf(fields: Fields, layout: Layout): string[] {
  return ['topics', 'tags', 'tag', 'categories', 'category'].flatMap((key) => {
    const value = fields.get(key) ?? toFields(fields.get('taxonomies')).get(key);
    const isSpaced =
      layout.name === 'Jekyll' && key.endsWith('s') && typeof value === 'string' && !TOPIC_SEPARATOR.test(value);
    return textsOf(value, 'name', 'label', 'title').flatMap((text) => text.split(isSpaced ? /\s+/ : TOPIC_SEPARATOR));
  });
}

export async function readSite(folder: Folder, { timeZone, from }: ReadOptions): Promise<OldSite> {
  const layout = await detectLayout(folder);
  const isHidden = await findHidden(folder, layout);
  const authors = await readAuthors(folder, layout);

  function postOf(path: string, file: SourceFile): Post {
    const fields: Fields = file.fields ?? new Map();
    const own = toFields(fields.get('ringi'));
    const dropsDate = ['Jekyll', 'Docusaurus', 'Markdown'].includes(layout.name);
    const author = fields.get('authors') ?? fields.get('author') ?? toFields(fields.get('params')).get('author');
    const whyDraft = whyPrivate({ layout, isHidden, timeZone }, path, file.fields);
    const expires = !whyDraft && firstText(fields, 'expirydate', 'unpublishdate');
    return {
      source: path,
      title: titleOf(fields, file.body, path),
      slug:
        posix.basename(firstText(fields, 'slug')) ||
        (dropsDate && nameOf(path).replace(DATED_NAME, '')) ||
        nameOf(path),
      summary: firstText(fields, 'summary', 'description', 'excerpt'),
      topics: topicsOf(fields, layout),
      cover: coverOf(fields),
      author:
        textsOf(author, 'name', 'key')
          .map((name) => authors.get(name) ?? name)
          .join(', ') || undefined,
      body: file.body,
      linesBeforeBody: file.linesBeforeBody,
      markup: { generator: layout.name, language: path.endsWith('.mdx') ? 'mdx' : 'markdown' },
      ...datesOf(fields, path, timeZone),
      whyDraft,
      aliases: oldPathsOf(fields, path, layout),
      warnings: expires ? ['Its expiry date is not kept. Unpublish it then.'] : [],
      exported: own.size ? own : undefined,
    };
  }

  async function entryOf(source: string): Promise<Post | Skipped | undefined> {
    const skipped = (reason: string): Skipped => ({ source, reason, failed: false });
    const reason = whyNoArticle(layout, source);
    if (reason) return skipped(reason);
    try {
      const file = splitFrontMatter(await folder.readText(source));
      if (!file.fields && layout.name === 'Qiita')
        return skipped('It has no front matter, which every Qiita article has.');
      if (!file.body.trim() && !file.fields) return skipped('It is empty.');
      const main = firstText(toFields(file.fields?.get('ringi')), 'partof');
      return main && folder.find(posix.join(posix.dirname(source), main)) ? undefined : postOf(source, file);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { source, reason: error.message, failed: true };
    }
  }

  return {
    generator: layout.name,
    url: from,
    feeds: [],
    notes: [],
    staticFolders: ['', 'static/', 'public/', 'assets/', 'content/'].map((name) => layout.base + name),
    readPost: async (path) => postOf(path, splitFrontMatter(await folder.readText(path))),
    async *entries() {
      for (const [source, reason] of folder.unread) yield { source, reason, failed: false };
      for (const source of filesInOtherMarkup(folder, layout))
        yield { source, reason: 'It is not Markdown. Convert it first.', failed: true };
      for (const source of markdownFiles(folder)) {
        const entry = await entryOf(source);
        if (entry) yield entry;
      }
    },
  };
}
