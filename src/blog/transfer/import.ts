// An import reads the old blog twice: once to give every post its place, and once to store each.
import { OPERATOR } from '../../audit/actor.ts';
import { EnglishRefusal, Refusal } from '../../base/refusal.ts';
import { counted } from '../../base/text.ts';
import type { Status } from '../articles/articles.ts';
import type { Blog } from '../blog.ts';
import { headingLinesOf } from '../conversion/markdown/heading-lines.ts';
import type { SiteGenerator } from '../conversion/markup.ts';
import type { Matches } from '../imports/matching.ts';
import { type Candidate, findEarlierImports, type Plan, planImport } from '../imports/plan.ts';
import { importFeedRedirects } from '../imports/redirects.ts';
import { withdrawFormerPost } from '../imports/updating.ts';
import type { Downloader } from '../links/download.ts';
import { getSite } from '../settings/site.ts';
import { slugOf } from './importing/fitting.ts';
import type { PostAddresses } from './importing/links.ts';
import { identityOf, importPost } from './importing/post.ts';
import { type Run, startRun } from './importing/run.ts';
import { openSource, type Source } from './importing/source.ts';
import type { OldBlog, Post, Skipped } from './old-blog.ts';

export interface Report {
  layout: SiteGenerator;
  /** How many posts the old blog has, whatever became of them. */
  posts: number;
  articles: { source: string; id: number; title: string; status: Status; warnings: string[] }[];
  skipped: (Skipped & { warnings?: string[] })[];
  allowed_hosts: string[];
  notes: string[];
}

export interface Progress {
  done: number;
  total: number;
  fetched: number;
}

export interface ImportOptions {
  /** The old site's address, ending in `/`. */
  from?: string;
  /** Without it, nothing is fetched. */
  download?: Downloader;
  onProgress?: (progress: Progress) => void;
}

interface Listing {
  posts: (Candidate & PostAddresses)[];
  skipped: Skipped[];
}

async function listContents({ oldBlog }: Source): Promise<Listing> {
  const contents: Listing = { posts: [], skipped: [] };
  for await (const entry of oldBlog.entries()) {
    if ('reason' in entry) contents.skipped.push(entry);
    else {
      const { key, address, aliases, whyDraft, exported } = entry;
      const candidate = {
        ...identityOf(entry),
        kind: entry.kind ?? 'article',
        slug: slugOf(entry),
        isPublic: !whyDraft,
        isExported: !!exported,
      };
      // A copy, since a piece of a string keeps the whole file in memory.
      contents.posts.push(
        structuredClone({ ...candidate, key, address, aliases, headingLines: headingLinesOf(entry.body) }),
      );
    }
  }
  return contents;
}

/** Deals with the article that an earlier import made of a file which gives none now. */
async function withEarlierArticle(
  blog: Blog,
  entry: Skipped,
  id: number | undefined,
  isPrivate: boolean,
): Promise<Report['skipped'][number]> {
  if (id === undefined) return entry;
  return {
    ...entry,
    warnings: isPrivate ? await withdrawFormerPost(blog, OPERATOR, id) : [`Article ${id} stays as it was.`],
  };
}

/** With its settings in doubt every post would be a draft, and so every article that it has here taken down. */
function requireCertainty({ doubt, notes }: OldBlog, { records, former }: Matches): void {
  if (doubt && [...records.values(), ...former.values()].some(({ status }) => status !== 'draft'))
    throw new EnglishRefusal(
      [`Nothing was imported. Each public article of this blog would become a draft, because ${doubt}.`, ...notes].join(
        ' ',
      ),
    );
}

async function reportPost(run: Run, plan: Plan, post: Post, report: Report): Promise<void> {
  const { source } = post;
  const planned = plan.posts.get(source);
  try {
    if (!planned) throw new EnglishRefusal('It changed during the import. Import it again.');
    const { warnings, ...outcome } = await importPost(run, post, planned);
    if ('reason' in outcome) report.skipped.push(structuredClone({ source, ...outcome, failed: false, warnings }));
    else {
      const { id, title, status } = outcome.article;
      report.articles.push(structuredClone({ source, id, title, status, warnings }));
      report.allowed_hosts.push(...outcome.allowedHosts);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (planned && planned.id === undefined) run.linkChecks.addFailed(planned);
    report.skipped.push(
      await withEarlierArticle(run.blog, { source, reason: error.message, failed: true }, planned?.id, !!post.whyDraft),
    );
  }
}

function notesOnImages({ images: { fetched, remote } }: Run, { download }: ImportOptions): string[] {
  const left = download
    ? `${counted(remote.size, 'image')} could not be fetched. Run it again to retry.`
    : `Readers get ${counted(remote.size, 'image')} from other hosts. Run it again with --fetch to copy images in.`;
  return [...(fetched.size ? [`Fetched ${counted(fetched.size, 'image')}.`] : []), ...(remote.size ? [left] : [])];
}

function notesOnPreviews({ previews: { fetched, missing } }: Run, { download }: ImportOptions): string[] {
  const left = download
    ? `${counted(missing.size, 'link preview')} could not be fetched. Run it again to retry.`
    : `Cards show only the address of ${counted(missing.size, 'link')}. Run it again with --fetch to get titles and pictures.`;
  return [
    ...(fetched.size ? [`Fetched ${counted(fetched.size, 'link preview')}.`] : []),
    ...(missing.size ? [left] : []),
  ];
}

export async function importBlog(blog: Blog, path: string, options: ImportOptions = {}): Promise<Report> {
  const source = await openSource(path, { timeZone: (await getSite(blog, OPERATOR)).timeZone, from: options.from });
  const { oldBlog, root, files } = source;
  const { posts, skipped } = await listContents(source);
  const matches = await findEarlierImports(blog, OPERATOR, { root, posts, others: skipped.map((one) => one.source) });
  requireCertainty(oldBlog, matches);
  const report: Report = {
    layout: oldBlog.generator,
    posts: posts.length,
    articles: [],
    skipped: [],
    allowed_hosts: [],
    notes: [],
  };

  for (const entry of skipped)
    report.skipped.push(
      await withEarlierArticle(blog, entry, matches.former.get(entry.source)?.article_id, !entry.failed),
    );
  // After those, since an article that was taken down leaves its slug free.
  const plan = await planImport(blog, OPERATOR, posts, matches);

  let done = 0;
  const showProgress = (): void =>
    options.onProgress?.({ done, total: posts.length, fetched: run.images.fetched.size + run.previews.fetched.size });
  const run = startRun(
    blog,
    source,
    { posts, plan, oldBlogName: matches.oldBlog },
    { download: options.download, onFetched: showProgress },
  );
  for await (const entry of oldBlog.entries()) {
    if ('reason' in entry) continue;
    await reportPost(run, plan, entry, report);
    done++;
    showProgress();
  }

  for (const { source, warnings } of [...report.articles, ...report.skipped])
    warnings?.push(...run.linkChecks.warningsAbout(source));
  const isExport = posts.some(({ isExported }) => isExported) || !!files?.manifest.images.length;
  if (isExport) report.skipped.push(...((await run.exportedBlog?.images.takeRest()) ?? []));
  const feeds = [...(posts.length ? oldBlog.feeds : []), ...(files?.manifest.feed_aliases ?? [])];
  report.notes.push(
    ...oldBlog.notes,
    ...notesOnImages(run, options),
    ...notesOnPreviews(run, options),
    ...(await importFeedRedirects(blog, OPERATOR, feeds)),
  );
  report.allowed_hosts.sort();
  return report;
}
