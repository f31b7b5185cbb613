import { type FSWatcher, type Stats, watch } from 'node:fs';
import { EnglishRefusal } from '../../base/refusal.ts';
import type { ResourceTemplateDefinition } from '../../guard/definitions.ts';
import type { Folder } from './folder.ts';
import { fromCursor, toCursor } from './inputs.ts';
import { readWindow } from './text-window.ts';

const MAX_RESOURCE_BYTES = 2 ** 20;
const PAGE_SIZE = 500;
const MAX_WATCHED_FOLDERS = 1000;
const POLL_MS = 500;

/** The files as `file:///PATH`, where the folder that is served is the root. */
export function fileResources(): ResourceTemplateDefinition<Folder> {
  const listeners = new Set<() => void>();
  /** Only folders that a listing has shown: a change elsewhere affects no list that the client has. */
  const watchers = new Map<string, FSWatcher>();
  let isAnnouncing = false;

  function watchFolder(folder: Folder, real: string): void {
    if (watchers.has(real) || watchers.size >= MAX_WATCHED_FOLDERS) return;
    const watcher = watch(real, { persistent: false }, (event, name) => {
      const changesList = event === 'rename' && !folder.isHiddenName(name ?? '');
      if (isAnnouncing || !changesList) return;
      isAnnouncing = true;
      setTimeout(() => {
        isAnnouncing = false;
        // The client will list again, which watches the folders as they then are.
        for (const stale of watchers.values()) stale.close();
        watchers.clear();
        tryWatching(folder, folder.root);
        for (const listener of listeners) listener();
      }, 200).unref();
    });
    watchers.set(
      real,
      watcher.on('error', () => watchers.delete(real)),
    );
  }

  /** A folder may be unreadable, or the system out of watches. Its files are still listed. */
  function tryWatching(folder: Folder, real: string): void {
    try {
      watchFolder(folder, real);
    } catch {}
  }

  return {
    name: 'file',
    title: 'A file',
    description: 'A text file of up to 1 MB, by its path in the folder that is served.',
    uriTemplate: 'file:///{+path}',
    mimeType: 'text/plain',

    read: ({ path = '' }, folder) =>
      folder.read(path, async (file, { stats: { size } }) => {
        if (size > MAX_RESOURCE_BYTES)
          throw new EnglishRefusal('A resource may be at most 1 MB. Use read_file, which reads parts.', 'too_large');
        // JSON escapes a control character as six characters.
        const { text } = await readWindow(file, {
          position: 0,
          isBackwards: false,
          maxLines: Infinity,
          maxCharacters: 6 * size,
          encoding: 'utf-8',
        });
        if (text.includes('\uFFFD'))
          throw new EnglishRefusal('This file is not valid UTF-8. Use read_file, which takes an encoding.');
        return text;
      }),

    async list(cursor, folder) {
      const resources: { uri: string; name: string; size: number }[] = [];
      for await (const { path, real, stats } of folder.walk(await folder.find(''), true, fromCursor(cursor)[0])) {
        if (resources.length === PAGE_SIZE) return { resources, nextCursor: toCursor(path) };
        if (stats.isDirectory()) tryWatching(folder, real);
        if (stats.isFile())
          resources.push({
            uri: `file:///${path.split('/').map(encodeURIComponent).join('/')}`,
            name: path,
            size: stats.size,
          });
      }
      return { resources };
    },

    watchList(folder, changed) {
      listeners.add(changed);
      tryWatching(folder, folder.root);
      return () => listeners.delete(changed);
    },

    // Polling by path follows a log through rotation, and works on network disks.
    async watch({ path = '' }, folder, changed) {
      const version = (stats?: Stats): string => `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`;
      let last = version((await folder.find(path)).stats);
      const timer = setInterval(async () => {
        const current = version((await folder.find(path).catch(() => undefined))?.stats);
        if (current !== last) changed();
        last = current;
      }, POLL_MS).unref();
      return () => clearInterval(timer);
    },
  };
}
