import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { newLocation } from '../support/blog.ts';
import { ringi, startNode } from '../support/command.ts';
import { folderWith, post } from '../support/files.ts';
import { openWithAdmin } from '../support/instances.ts';
import { scratchFolder } from '../support/needs.ts';

// tsx keeps what it has compiled there.
const env = { TMPDIR: scratchFolder() };

/** A process that stays in the middle of its work, with a copy of a blog in a scratch folder. */
async function startRun(parent) {
  const script = `
    const { withScratchFolder } = await import('./src/blog/transfer/scratch.ts');
    const { writeFileSync } = await import('node:fs');
    await withScratchFolder(async (folder) => {
      writeFileSync(folder + '/ringi.db', 'secrets');
      console.log(folder);
      await new Promise((resolve) => setTimeout(resolve, 100_000));
    }, process.argv[1]);`;
  const run = startNode(['--import', 'tsx', '--input-type=module', '-e', script, parent], { cwd: process.cwd(), env });
  await expect.poll(() => run.output.stdout).toContain('\n');
  return { ...run, folder: run.output.stdout.trim() };
}

test("the next backup, restore or dry run removes a killed run's folder, and nothing else", async () => {
  const { data } = await newLocation();
  await openWithAdmin({ data });
  const [backups, TMPDIR, elsewhere] = [scratchFolder(), scratchFolder(), scratchFolder()];
  const file = join(backups, 'blog.backup');
  const [going, linkedTo] = await Promise.all([startRun(TMPDIR), startRun(elsewhere)]);
  linkedTo.child.kill('SIGKILL');
  symlinkSync(dirname(linkedTo.folder), join(TMPDIR, '.ringi-linked'));
  mkdirSync(join(TMPDIR, '.ringi-myblog', 'work'), { recursive: true });
  writeFileSync(join(TMPDIR, '.ringi-myblog', 'ringi.db'), '');
  const kept = readdirSync(TMPDIR);

  for (const [parent, command] of [
    [backups, ['backup', file, '--data', data]],
    [TMPDIR, ['restore', file, '--data', scratchFolder()]],
    [TMPDIR, ['import', folderWith({ 'a.md': post() }), '--dry-run', '--data', data]],
  ]) {
    const killed = await startRun(parent);
    killed.child.kill('SIGKILL');
    await killed.finished;
    expect(existsSync(killed.folder), command[0]).toBe(true);
    expect((await ringi(command, { env: { TMPDIR } })).code, command[0]).toBe(0);
    expect([readdirSync(backups), readdirSync(TMPDIR)], command[0]).toEqual([['blog.backup'], kept]);
  }
  for (const { folder } of [going, linkedTo]) expect(readdirSync(folder)).toEqual(['ringi.db']);
});
