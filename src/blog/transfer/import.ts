import { posix } from 'node:path';
import { OPERATOR } from '../../audit/actor.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Status } from '../articles/articles.ts';
import type { Blog } from '../blog.ts';
import { importArticle } from '../imports/articles.ts';
import { getSite } from '../settings/site.ts';
import type { Folder } from './folder.ts';
import { firstText, parseData, splitFrontMatter, toFields } from './front-matter.ts';
import { readArticle } from './read-article.ts';
import { detectLayout, filesInOtherMarkup, type Layout, markdownFiles, whyNoArticle } from './sites/layouts.ts';
import { findHidden } from './sites/site-settings.ts';

export interface Report {
  layout: Layout['name'];
  articles: { source: string; id: number; title: string; status: Status; warnings: string[] }[];
  /** A file has failed if it should have been an article and is not. */
  skipped: { source: string; reason: string; failed: boolean }[];
  allowed_hosts: string[];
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

export async function importFolder(
  blog: Blog,
  folder: Folder,
  onProgress?: (done: number, total: number) => void,
): Promise<Report> {
  const layout = await detectLayout(folder);
  const run = { seen: new Set<number>(), hasFile: (path: string) => !!folder.find(path) };
  const site = {
    folder,
    layout,
    blog,
    isHidden: await findHidden(folder, layout),
    authors: await readAuthors(folder, layout),
    timeZone: (await getSite(blog, OPERATOR)).timeZone,
  };
  const report: Report = { layout: layout.name, articles: [], skipped: [], allowed_hosts: [] };
  const hosts = new Set<string>();

  /** Gives the reason if the file is passed over. */
  async function importFile(source: string): Promise<string | undefined> {
    const file = splitFrontMatter(await folder.readText(source));
    if (!file.fields && layout.name === 'Qiita') return 'It has no front matter, which every Qiita article has.';
    if (!file.body.trim() && !file.fields) return 'It is empty.';
    const main = firstText(toFields(file.fields?.get('ringi')), 'partof');
    if (main && folder.find(posix.join(posix.dirname(source), main))) return undefined;
    const warnings: string[] = [];
    const outcome = await importArticle(blog, OPERATOR, await readArticle(site, source, file, warnings), run, warnings);
    if (typeof outcome === 'string') return outcome;
    const { id, title, status } = outcome.article;
    report.articles.push({ source, id, title, status, warnings });
    for (const host of outcome.allowedHosts) hosts.add(host);
    return undefined;
  }

  for (const [source, reason] of folder.unread) report.skipped.push({ source, reason, failed: false });
  for (const source of filesInOtherMarkup(folder, layout))
    report.skipped.push({ source, reason: 'It is not Markdown. Convert it first.', failed: true });
  const files = markdownFiles(folder);
  for (const [index, source] of files.entries()) {
    try {
      const reason = whyNoArticle(layout, source) ?? (await importFile(source));
      if (reason) report.skipped.push({ source, reason, failed: false });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      report.skipped.push({ source, reason: error.message, failed: true });
    }
    onProgress?.(index + 1, files.length);
  }
  return { ...report, allowed_hosts: [...hosts].sort() };
}
