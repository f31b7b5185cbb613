import type { Command } from 'commander';
import { OPERATOR } from '../audit/actor.ts';
import { counted } from '../base/text.ts';
import type { Location } from '../blog/open.ts';
import { blogCommand, withBlog } from './blog-command.ts';
import { addImportCommand } from './import.ts';
import { printResult } from './output.ts';

const snapshots = () => import('../blog/backups/snapshots.ts');
const backups = () => import('../blog/transfer/backup.ts');

export function addTransferCommands(program: Command): void {
  addImportCommand(program);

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
