import { openFolder } from '../../src/blog/transfer/folder.ts';
import { readSite } from '../../src/blog/transfer/sites/read-site.ts';
import { folderWith } from './files.ts';

/** Reads a folder, or files that it writes into a new one. `entries` is by source. */
export async function readOldSite(files, options = {}) {
  const folder = await openFolder(typeof files === 'string' ? files : folderWith(files));
  const site = await readSite(folder, { timeZone: 'UTC', ...options });
  const entries = {};
  for await (const entry of site.entries()) entries[entry.source] = entry;
  const published = Object.values(entries).filter((entry) => !entry.reason && !entry.whyDraft);
  return { ...site, entries, published };
}

export function outcomeOf(entry) {
  if (entry.reason) return entry.failed ? 'failed' : 'skipped';
  return entry.whyDraft ? 'draft' : 'public';
}
