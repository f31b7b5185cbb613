import { mkdtempSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Blog, closeBlog, openBlog } from '../core/blog.ts';

/** A private folder that is removed afterwards, on Ctrl-C too, since it holds a copy of the blog. */
export async function withScratchFolder<Result>(
  work: (folder: string) => Promise<Result>,
  parent = tmpdir(),
): Promise<Result> {
  const folder = mkdtempSync(join(parent, '.ringi-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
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
