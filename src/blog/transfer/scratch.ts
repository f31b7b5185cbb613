import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { tryToLock } from '../../base/file-lock.ts';
import type { Blog } from '../blog.ts';
import { closeBlog, openBlog } from '../open.ts';

// A run makes a hidden folder, locks a file in it, and only then makes the folder that it works in.
const PREFIX = '.ringi-';
const LOCK = 'ringi-scratch.lock';
const WORK = 'work';

/** The lock file goes last, so that a removal that is itself killed can be taken up again. */
function removeRun(run: string, unlock: (() => void) | undefined): void {
  rmSync(join(run, WORK), { recursive: true, force: true });
  unlock?.();
  rmSync(run, { recursive: true, force: true });
}

function removeIfAbandoned(run: string): void {
  const stats = lstatSync(run);
  const isOwnFolder = stats.isDirectory() && stats.uid === (process.getuid?.() ?? stats.uid);
  if (!isOwnFolder) return;
  const hasBegun = existsSync(join(run, LOCK)) && existsSync(join(run, WORK));
  if (!hasBegun) return;
  const unlock = tryToLock(join(run, LOCK));
  if (unlock) removeRun(run, unlock);
}

/** Clearing up is no reason to fail: a folder may be unreadable or have no locks, or another run may be removing it too. */
function ignoringErrors<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Removes what killed runs have left in a folder. */
function removeAbandoned(parent: string): void {
  for (const name of readdirSync(parent)) {
    if (name.startsWith(PREFIX)) ignoringErrors(() => removeIfAbandoned(join(parent, name)));
  }
}

/** A private folder that is removed afterwards, on Ctrl-C too, since it holds a copy of the blog. */
export async function withScratchFolder<Result>(
  work: (folder: string) => Promise<Result>,
  parent = tmpdir(),
): Promise<Result> {
  for (const place of new Set([parent, tmpdir()])) ignoringErrors(() => removeAbandoned(place));
  const run = mkdtempSync(join(parent, PREFIX));
  const unlock = ignoringErrors(() => tryToLock(join(run, LOCK)));
  // Where nothing can be locked, the folder must not pass for an abandoned one.
  if (!unlock) rmSync(join(run, LOCK), { force: true });
  const folder = join(run, WORK);
  mkdirSync(folder, { mode: 0o700 });
  const remove = (): void => removeRun(run, unlock);
  const quit = (signal: NodeJS.Signals): void => {
    remove();
    process.exit(128 + constants.signals[signal]);
  };
  process.once('SIGINT', quit).once('SIGTERM', quit);
  try {
    return await work(folder);
  } finally {
    process.off('SIGINT', quit).off('SIGTERM', quit);
    remove();
  }
}

/** A blog that is thrown away afterwards. `fill` may put a database into its folder first. */
export function withScratchBlog<Result>(
  fill: (folder: string) => Promise<void>,
  work: (blog: Blog) => Promise<Result>,
): Promise<Result> {
  return withScratchFolder(async (data) => {
    await fill(data);
    const blog = await openBlog({ data });
    try {
      return await work(blog);
    } finally {
      await closeBlog(blog);
    }
  });
}
