// A backup is a SQLite database, whichever the blog runs on, and then a line with its SHA-256. SQLite ignores the line.

import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { appendFile, chmod, copyFile, rename, stat, truncate } from 'node:fs/promises';
import { dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { OPERATOR } from '../../audit/actor.ts';
import { EnglishRefusal } from '../../base/refusal.ts';
import { databaseIn, requireIntact, takeSnapshot } from '../backups/snapshots.ts';
import type { Blog } from '../blog.ts';
import { withScratchBlog, withScratchFolder } from './scratch.ts';

const CHECKSUM_PREFIX = '\nringi-backup sha256 ';
const CHECKSUM_LINE_LENGTH = CHECKSUM_PREFIX.length + 65;

async function checksumLineOf(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return `${CHECKSUM_PREFIX}${hash.digest('hex')}\n`;
}

/** The file appears only once it is whole and on the disk. */
export async function backUp(blog: Blog, file: string): Promise<void> {
  if (existsSync(file)) throw new EnglishRefusal(`${file} exists already. Give the backup a new name.`, 'conflict');
  if (!existsSync(dirname(file)))
    throw new EnglishRefusal(`There is no folder ${dirname(file)}. Make it first.`, 'not_found');
  await withScratchFolder(async (folder) => {
    const database = databaseIn(folder);
    await takeSnapshot(blog, OPERATOR, folder);
    await chmod(database, 0o600);
    await appendFile(database, await checksumLineOf(database), { flush: true });
    await rename(database, file);
  }, dirname(file));
}

/** Checks the file, and opens a copy of it, migrated if it is older. */
export function withBackup(file: string, work: (snapshot: Blog) => Promise<void>): Promise<void> {
  async function unpack(folder: string): Promise<void> {
    if (!existsSync(file)) throw new EnglishRefusal(`There is no file ${file}. Nothing was restored.`, 'not_found');
    const stats = await stat(file);
    const length = stats.isFile() ? stats.size - CHECKSUM_LINE_LENGTH : 0;
    const checksumLine = length > 0 ? await text(createReadStream(file, { start: length })) : '';
    if (!checksumLine.startsWith(CHECKSUM_PREFIX))
      throw new EnglishRefusal(`${file} is not a Ringi backup, or it is cut short. Nothing was restored.`);
    const database = databaseIn(folder);
    await copyFile(file, database);
    await chmod(database, 0o600);
    await truncate(database, length);
    if ((await checksumLineOf(database)) !== checksumLine)
      throw new EnglishRefusal(`${file} is damaged: its checksum differs. Nothing was restored.`);
  }
  return withScratchBlog(unpack, async (snapshot) => {
    await requireIntact(snapshot, OPERATOR);
    await work(snapshot);
  });
}
