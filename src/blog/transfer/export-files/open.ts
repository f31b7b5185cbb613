import { open } from 'node:fs/promises';
import type { OldBlog, ReadOptions } from '../old-blog.ts';
import { openMovableType } from './movable-type.ts';
import { startsEntry } from './movable-type-entries.ts';
import { readText, refusal } from './text.ts';
import { openWordPress } from './wordpress.ts';

const ARCHIVES = new Map(Object.entries({ '504b': 'zip', '1f8b': 'gzip' }));

async function archiveKind(path: string): Promise<string | undefined> {
  const file = await open(path);
  try {
    const { buffer } = await file.read(Buffer.alloc(2));
    return ARCHIVES.get(buffer.toString('hex'));
  } finally {
    await file.close();
  }
}

async function beginningOf(path: string): Promise<string> {
  for await (const text of readText(path)) return text;
  return '';
}

/** Reads the whole file once, so that a broken one is refused before anything is imported. */
export async function openExportFile(path: string, options: ReadOptions): Promise<OldBlog> {
  const archive = await archiveKind(path);
  if (archive) throw refusal(path, `is a ${archive} archive. Unpack it, and import what is inside.`);
  const beginning = await beginningOf(path);
  if (!beginning.trim()) throw refusal(path, 'is empty, so it holds no articles.');
  if (startsEntry(beginning.replace(/^\s*-{8}\r?\n/, ''))) return openMovableType(path, options);
  if (/<rss\b/.test(beginning) && beginning.includes('wordpress.org/export/')) return openWordPress(path, options);
  throw refusal(
    path,
    "is neither Hatena Blog's or Movable Type's export nor WordPress's. To import Markdown, name its folder.",
  );
}
