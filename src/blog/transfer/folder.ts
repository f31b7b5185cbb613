import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { EnglishRefusal, Refusal } from '../../base/refusal.ts';

/** Room for the longest body in four-byte characters, and its front matter. */
const MAX_TEXT_MB = 5;

/** The folder that is imported. Every read goes through here, so none can leave it. */
export interface Folder {
  root: string;
  /** Sorted, with `/`, and without hidden files or dependencies. */
  paths: string[];
  /** Folders that were not looked into, each with the reason. */
  unread: Map<string, string>;
  /** The listed spelling of a path, which macOS may have decomposed. */
  find(path: string): string | undefined;
  readBytes(path: string, maxMb: number): Promise<Buffer>;
  readText(path: string): Promise<string>;
}

const cannotBeRead = (error: unknown): string => `It cannot be read (${(error as NodeJS.ErrnoException).code}).`;

async function* walk(root: string, folder: string, unread: Folder['unread']): AsyncGenerator<string> {
  const entries = await readdir(join(root, folder), { withFileTypes: true }).catch((error) => {
    if (!folder) throw error;
    unread.set(folder, cannotBeRead(error));
    return [];
  });
  for (const entry of entries) {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    const path = folder + entry.name;
    if (entry.isSymbolicLink() && (await stat(join(root, path)).catch(() => undefined))?.isDirectory())
      unread.set(`${path}/`, 'It is a link to a folder, which is not followed. Put a copy in its place.');
    else yield* entry.isDirectory() ? walk(root, `${path}/`, unread) : [path];
  }
}

export async function openFolder(given: string): Promise<Folder> {
  const paths: string[] = [];
  const unread: Folder['unread'] = new Map();
  let root: string;
  try {
    root = await realpath(given);
    for await (const path of walk(root, '', unread)) paths.push(path);
  } catch (error) {
    throw new EnglishRefusal(`Cannot read the folder ${given}: ${(error as Error).message}`);
  }
  const byComposedName = new Map(paths.sort().map((path) => [path.normalize(), path]));

  async function readBytes(path: string, maxMb: number): Promise<Buffer> {
    try {
      const file = await realpath(join(root, path));
      if (!file.startsWith(join(root, sep))) throw new EnglishRefusal('It is a link that leads out of the folder.');
      const stats = await stat(file);
      if (!stats.isFile()) throw new EnglishRefusal('It is not an ordinary file.');
      if (stats.size > maxMb * 2 ** 20) throw new EnglishRefusal(`It is over the limit of ${maxMb} MB.`, 'too_large');
      return await readFile(file);
    } catch (error) {
      throw error instanceof Refusal ? error : new EnglishRefusal(cannotBeRead(error));
    }
  }

  return {
    root,
    paths,
    unread,
    readBytes,
    find: (path) => byComposedName.get(path.normalize()),
    async readText(path) {
      const bytes = await readBytes(path, MAX_TEXT_MB);
      try {
        return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
      } catch {
        throw new EnglishRefusal('It is not UTF-8. Save it as UTF-8.');
      }
    },
  };
}
