import { posix } from 'node:path';
import { EnglishRefusal, orRefusal, Refusal } from '../../../base/refusal.ts';
import type { Folder } from '../folder.ts';
import { firstText, type SourceFile, splitFrontMatter, textsOf, toFields } from '../front-matter.ts';
import type { OldBlog, Post, ReadOptions, Skipped } from '../old-blog.ts';
import { detectSite } from './detect.ts';
import { MARKDOWN, UNSUPPORTED_MARKUP, withoutDate } from './files.ts';
import { readFirstCommits } from './first-commits.ts';
import { authorOf, coverOf, firstHeading, topicsOf } from './metadata.ts';
import { findOuterSite } from './outer-site.ts';
import type { Site } from './site.ts';

export interface OldSite extends OldBlog {
  /** Reads one file as a post, whether or not `entries` lists it as one. */
  readPost(path: string): Promise<Post>;
}

async function postOf(site: Site, source: string, file: SourceFile): Promise<Post> {
  const { fields, name, markup, aliases, ...details } = await site.describe(source, file);
  const exported = toFields(fields.get('ringi'));
  const willExpire = !details.whyDraft && firstText(fields, 'expirydate', 'unpublishdate');
  return {
    ...details,
    whyDraft: details.whyDraft ?? site.doubt,
    source,
    title: firstText(fields, 'title') || firstHeading(file.body) || withoutDate(name),
    slug: posix.basename(firstText(fields, 'slug')) || name,
    summary: firstText(fields, 'summary', 'description', 'excerpt'),
    topics: topicsOf(fields),
    cover: coverOf(fields),
    author: authorOf(fields, site.authors),
    body: file.body,
    linesBeforeBody: file.linesBeforeBody,
    markup: { generator: site.generator, ...markup },
    aliases: exported.size
      ? textsOf(fields.get('aliases'))
      : [...new Set(aliases)].filter((alias) => alias !== details.address),
    warnings: willExpire ? ['Its expiry date is not kept. Unpublish it then.'] : [],
    kind: firstText(exported, 'kind') === 'page' ? 'page' : undefined,
    exported: exported.size ? exported : undefined,
  };
}

export async function readSite(folder: Folder, options: ReadOptions): Promise<OldSite> {
  const site = await detectSite(folder, options);
  const hasOwnSettings =
    site.generator !== 'Markdown' &&
    (site.generator !== 'Jekyll' || folder.paths.some((path) => /(^|\/)_config\./.test(path)));
  const outer = !hasOwnSettings && findOuterSite(folder.root);
  if (outer) site.doubt = `the settings in ${outer} may hide it. Import that folder instead`;
  let firstCommits: ReturnType<typeof readFirstCommits> | undefined;

  async function readFile(path: string): Promise<SourceFile> {
    if (UNSUPPORTED_MARKUP.test(path)) throw new EnglishRefusal('It is neither Markdown nor HTML. Convert it first.');
    return splitFrontMatter(await folder.readText(path), { lastKeyWins: site.generator === 'Jekyll' });
  }

  async function withDate(post: Post): Promise<Post> {
    if (post.date || post.whyDraft) return post;
    firstCommits ??= readFirstCommits(folder.root);
    const commit = (await firstCommits)(post.source);
    if (commit?.mayBeOlder)
      post.warnings.push(
        'It is dated by the oldest commit of a shallow clone. For its real date, run git fetch --unshallow and import again.',
      );
    return { ...post, date: commit?.date, isDateInferred: true };
  }

  /** Nothing for a revision that an export keeps in a file of its own: it comes in with its article. */
  async function entryOf(source: string): Promise<Post | Skipped | undefined> {
    const skipped = (reason: string): Skipped => ({ source, reason, failed: false });
    const reason = site.whySkipped(source);
    if (reason) return skipped(reason);
    const file = await readFile(source);
    if (!file.fields && site.generator === 'Qiita')
      return skipped('It has no front matter, which every Qiita article has.');
    if (!file.fields && !file.body.trim()) return skipped('It is empty.');
    const main = firstText(toFields(file.fields?.get('ringi')), 'partof');
    if (main && folder.find(posix.join(posix.dirname(source), main))) return undefined;
    return withDate(await postOf(site, source, file));
  }

  const { generator, doubt, url, feeds, notes, staticFolders, otherFiles = [] } = site;
  const sources = [...new Set([...folder.paths.filter((path) => MARKDOWN.test(path)), ...otherFiles])].sort();
  return {
    generator,
    doubt,
    url,
    notes,
    feeds: [...new Set(feeds)],
    staticFolders: [...new Set(staticFolders)],
    readPost: async (path) => postOf(site, path, await readFile(path)),
    async *entries() {
      for (const [source, reason] of folder.unread) yield { source, reason, failed: false };
      for (const source of sources) {
        const entry = await orRefusal(() => entryOf(source));
        if (entry instanceof Refusal) yield { source, reason: entry.message, failed: true };
        else if (entry) yield entry;
      }
    },
  };
}
