import type { Command } from 'commander';
import { OPERATOR } from '../audit/actor.ts';
import { counted, formatCount } from '../base/text.ts';
import type { Blog } from '../blog/blog.ts';
import type { Location } from '../blog/open.ts';
import type { Report } from '../blog/transfer/import.ts';
import { blogCommand, withBlog } from './blog-command.ts';
import { printJson, printNote, printResult } from './output.ts';

const snapshots = () => import('../blog/backups/snapshots.ts');
const scratch = () => import('../blog/transfer/scratch.ts');
const backups = () => import('../blog/transfer/backup.ts');

function showProgress(done: number, total: number): void {
  const progress = `${formatCount(done)} of ${counted(total, 'file')}`;
  if (process.stderr.isTTY) process.stderr.write(done < total ? `\r${progress}` : '\r\x1b[K');
  else if (done % 100 === 0 || done === total) printNote(progress);
}

function printReport({ layout, articles, skipped, allowed_hosts }: Report, isDryRun?: boolean): void {
  for (const { source, id, status, warnings } of articles) {
    printResult([`${status.padEnd(9)}  ${source} → article ${id}`, ...warnings].join('\n             '));
  }
  for (const { source, reason, failed } of skipped)
    printResult(`${failed ? 'FAILED ' : 'skipped'}    ${source}: ${reason}`);
  if (allowed_hosts.length)
    printResult(`\nImages ${isDryRun ? 'would be' : 'are now'} allowed from: ${allowed_hosts.join(', ')}`);
  const outcomes = [
    ...articles.map(({ status }) => status),
    ...skipped.map(({ failed }) => (failed ? 'failed' : 'skipped')),
  ];
  const counts = [...new Set(outcomes)].map(
    (outcome) => `${outcomes.filter((one) => one === outcome).length} ${outcome}`,
  );
  printResult(
    `\nRead as ${layout}: ${counts.join(', ') || 'no Markdown files'}.${isDryRun ? ' This was a dry run: nothing was changed.' : ''}`,
  );
}

async function importCommand(dir: string, flags: Location & { dryRun?: boolean; json?: boolean }): Promise<void> {
  const folder = await (await import('../blog/transfer/folder.ts')).openFolder(dir);
  const { importFolder } = await import('../blog/transfer/import.ts');
  async function run(blog: Blog): Promise<void> {
    const report = await importFolder(blog, folder, showProgress);
    if (flags.json) printJson(report);
    else printReport(report, flags.dryRun);
    if (report.skipped.some(({ failed }) => failed)) process.exitCode = 1;
  }
  if (!flags.dryRun) return withBlog(flags, run, { create: true });

  // The real import, into a copy, so that a dry run can't differ from it.
  const [{ databaseIn, takeSnapshot }, { existsSync }] = await Promise.all([snapshots(), import('node:fs')]);
  await (await scratch()).withScratchBlog(async (copy) => {
    if (flags.database || existsSync(databaseIn(flags.data)))
      await withBlog(flags, (blog) => takeSnapshot(blog, OPERATOR, copy));
  }, run);
}

export function addTransferCommands(program: Command): void {
  blogCommand(program, 'import <dir>', 'bring in a Zenn, Qiita, Jekyll, Hugo, Astro, Docusaurus or Markdown folder')
    .option('--dry-run', 'report what would happen, and change nothing')
    .option('--json', 'print the report as JSON')
    .action(importCommand);

  blogCommand(program, 'export <dir>', 'write every article as Markdown, with the images').action(
    (dir: string, flags: Location) =>
      withBlog(flags, async (blog) => {
        const { articles, images } = await (await import('../blog/transfer/export.ts')).exportBlog(blog, dir);
        printResult(`Wrote ${counted(articles, 'article')} and ${counted(images, 'image')} to ${dir}.`);
      }),
  );

  blogCommand(program, 'backup <file>', 'copy the whole blog into one file, also while it runs').action(
    (file: string, flags: Location) =>
      withBlog(flags, async (blog) => {
        await (await backups()).backUp(blog, file);
        printResult(`Backed up to ${file}.`);
      }),
  );

  blogCommand(program, 'restore <file>', 'check a backup, and load it into an empty blog').action(
    async (file: string, flags: Location) => {
      const { restoreSnapshot } = await snapshots();
      await (await backups()).withBackup(file, (snapshot) =>
        withBlog(flags, (blog) => restoreSnapshot(blog, OPERATOR, snapshot), { create: true }),
      );
      printResult(`Restored ${file}.`);
    },
  );
}
