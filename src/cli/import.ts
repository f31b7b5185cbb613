import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError } from 'commander';
import { OPERATOR } from '../audit/actor.ts';
import { EnglishRefusal } from '../base/refusal.ts';
import { counted, formatCount } from '../base/text.ts';
import type { Blog } from '../blog/blog.ts';
import type { Location } from '../blog/open.ts';
import type { Progress, Report } from '../blog/transfer/import.ts';
import { blogCommand, withBlog } from './blog-command.ts';
import { printJson, printNote, printResult, tally } from './output.ts';

interface Flags extends Location {
  from?: string;
  fetch?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

/** Without a terminal, a line is printed after this many posts or fetched files. */
const LINE_EVERY = { posts: 100, files: 20 };

function parseSiteUrl(given: string): string {
  const url = URL.parse(given.includes('://') ? given : `https://${given}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || !/\.|^localhost$/.test(url.hostname))
    throw new InvalidArgumentError("Give the old blog's front page, such as https://example.com/blog/.");
  return url.origin + url.pathname.replace(/\/?$/, '/');
}

function progressPrinter(): (progress: Progress) => void {
  let printed = { done: 0, fetched: 0 };
  return ({ done, total, fetched }) => {
    const line = `${formatCount(done)} of ${counted(total, 'post')}${fetched ? `, ${counted(fetched, 'file')} fetched` : ''}`;
    if (process.stderr.isTTY) return void process.stderr.write(done < total ? `\r${line}` : '\r\x1b[K');
    const isDue = done - printed.done >= LINE_EVERY.posts || fetched - printed.fetched >= LINE_EVERY.files;
    if (!isDue && done < total) return;
    printNote(line);
    printed = { done, fetched };
  };
}

function printReport({ layout, articles, skipped, allowed_hosts, notes }: Report, isDryRun?: boolean): void {
  const printEntry = (outcome: string, heading: string, warnings: string[] = []): void =>
    printResult([`${outcome.padEnd(9)}  ${heading}`, ...warnings].join('\n             '));
  for (const { source, id, status, warnings } of articles) printEntry(status, `${source} → article ${id}`, warnings);
  for (const { source, reason, failed, warnings } of skipped)
    printEntry(failed ? 'FAILED' : 'skipped', `${source}: ${reason}`, warnings);
  if (allowed_hosts.length)
    printResult(`\nImages ${isDryRun ? 'would be' : 'are now'} allowed from: ${allowed_hosts.join(', ')}`);
  if (notes.length) printResult(`\n${notes.join('\n')}`);
  const outcomes = [
    ...articles.map(({ status }) => status),
    ...skipped.map(({ failed }) => (failed ? 'failed' : 'skipped')),
  ];
  const counts = tally(outcomes);
  printResult(
    `\nRead as ${layout}: ${counts.join(', ') || 'no Markdown files'}.${isDryRun ? ' This was a dry run: nothing was changed.' : ''}`,
  );
}

async function importCommand(path: string, flags: Flags): Promise<void> {
  // Before the blog is opened, so that a mistyped path doesn't start an empty one.
  if (!existsSync(path)) throw new EnglishRefusal(`There is no folder or file ${path}.`, 'not_found');
  const { importBlog } = await import('../blog/transfer/import.ts');
  const download = flags.fetch ? (await import('../blog/links/download.ts')).createDownloader() : undefined;
  async function run(blog: Blog): Promise<void> {
    const report = await importBlog(blog, path, { from: flags.from, download, onProgress: progressPrinter() });
    if (flags.json) printJson(report);
    else printReport(report, flags.dryRun);
    if (!report.posts) printNote(`${path} holds no articles. Name the site's own folder, or an export file.`);
    if (!report.posts || report.skipped.some(({ failed }) => failed)) process.exitCode = 1;
  }
  if (!flags.dryRun) return withBlog(flags, run, { create: true });

  // The real import, into a copy, so that a dry run can't differ from it.
  const { databaseIn, takeSnapshot } = await import('../blog/backups/snapshots.ts');
  const { withScratchBlog } = await import('../blog/transfer/scratch.ts');
  await withScratchBlog(async (copy) => {
    if (flags.database || existsSync(databaseIn(flags.data)))
      await withBlog(flags, (blog) => takeSnapshot(blog, OPERATOR, copy));
  }, run);
}

export function addImportCommand(program: Command): void {
  blogCommand(program, 'import <path>', "bring in a folder of Markdown, or Hatena Blog's or WordPress's export file")
    .option('--from <url>', "the old site's address", parseSiteUrl)
    .option('--fetch', 'copy in the images that are on other hosts, and fetch previews for link cards')
    .option('--dry-run', 'report what would happen, and change nothing')
    .option('--json', 'print the report as JSON')
    .action(importCommand);
}
