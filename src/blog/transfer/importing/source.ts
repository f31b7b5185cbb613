import { realpath, stat } from 'node:fs/promises';
import { openExportFile } from '../export-files/open.ts';
import { type Folder, openFolder } from '../folder.ts';
import { type Manifest, readManifest } from '../manifest.ts';
import type { OldBlog, ReadOptions } from '../old-blog.ts';
import { type OldSite, readSite } from '../sites/read-site.ts';

export interface Source {
  /** The real path of the folder or the file. */
  root: string;
  oldBlog: OldBlog;
  /** An export file has none. */
  files?: { folder: Folder; site: OldSite; manifest: Manifest };
}

export async function openSource(path: string, options: ReadOptions): Promise<Source> {
  if (!(await stat(path)).isDirectory())
    return { root: await realpath(path), oldBlog: await openExportFile(path, options) };
  const folder = await openFolder(path);
  const site = await readSite(folder, options);
  return { root: folder.root, oldBlog: site, files: { folder, site, manifest: await readManifest(folder) } };
}
