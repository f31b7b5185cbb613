import { constants, type Stats } from 'node:fs';
import { type FileHandle, open, readdir, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { matchesGlob } from '../../base/glob.ts';
import { EnglishRefusal, Refusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';

const KEY_FILES = [
  ...['pem', 'key', 'p8', 'p12', 'pfx', 'jks', 'keystore', 'ppk', 'kdbx', 'gpg', 'tfstate', 'env'].flatMap((ending) => [
    `*.${ending}`,
    `*.${ending}.*`,
  ]),
  ...['id_rsa*', 'id_dsa*', 'id_ecdsa*', 'id_ed25519*', 'ssh_host_*_key', 'credentials', 'credentials.json'],
  ...['secrets.json', 'secrets.y*ml', 'client_secret*.json', 'service?account*.json', 'ringi.db*'],
];

/** What editors and operators add to the name of a copy. */
const BACKUP_AFFIXES = /^#|(?:[~#]|[._-](?:bak|backup|old|orig|save))$/g;

export interface Entry {
  /** Relative to the folder, with `/`. The folder itself is "". */
  path: string;
  real: string;
  stats: Stats;
}

export function kindOf(stats: Stats): string {
  if (stats.isFile()) return 'file';
  if (stats.isDirectory()) return 'folder';
  return stats.isFIFO() ? 'named pipe' : stats.isSocket() ? 'socket' : 'device';
}

/** All disk access goes through this class. It returns nothing that is hidden or outside the folder. */
export class Folder {
  readonly root: string;
  readonly #included: string[];

  static async at(path: string, included: string[]): Promise<Folder> {
    const root = await realpath(path).catch(() => undefined);
    if (!root || !(await stat(root)).isDirectory())
      throw new EnglishRefusal(`${resolve(path)} is not a folder.`, 'not_found');
    return new Folder(root, included);
  }

  private constructor(root: string, included: string[]) {
    this.root = root;
    this.#included = included;
  }

  isHiddenName(name: string): boolean {
    const original = name.toLowerCase().replace(BACKUP_AFFIXES, '');
    const isDotfile = name.startsWith('.') || original.startsWith('.');
    const isKeyFile = KEY_FILES.some((pattern) => matchesGlob(pattern, original));
    const isIncluded = this.#included.some((pattern) => matchesGlob(pattern, name));
    return (isDotfile || isKeyFile) && !isIncluded;
  }

  async find(given: string): Promise<Entry> {
    const names = given.includes('\0') ? undefined : this.#namesOf(resolve(this.root, given));
    if (!names)
      throw new EnglishRefusal(
        `${quote(given)} is outside the folder that is served. Give a path from list_files.`,
        'forbidden',
      );
    if (names.some((name) => this.isHiddenName(name))) {
      throw new EnglishRefusal(
        `${quote(given)} is a dotfile or a key file. Those are hidden unless the operator gives --include.`,
        'forbidden',
      );
    }
    // Missing, outside and hidden targets get the same answer, so that a link can't be used to learn what exists elsewhere.
    const absent = new EnglishRefusal(
      `${quote(given)} does not exist, or is a link to something outside or hidden. See list_files.`,
      'not_found',
    );
    const real = await realpath(join(this.root, ...names)).catch(() => Promise.reject(absent));
    const realNames = this.#namesOf(real);
    const leadsOutside = realNames === undefined;
    if (leadsOutside) throw absent;
    const leadsToHidden = realNames.some((name) => this.isHiddenName(name));
    if (leadsToHidden) throw absent;
    return { path: names.join('/'), real, stats: await stat(real).catch(() => Promise.reject(absent)) };
  }

  async read<Result>(given: string, work: (file: FileHandle, found: Entry) => Promise<Result>): Promise<Result> {
    const { path, real, stats } = await this.find(given);
    // Checked first, because opening a named pipe would unblock a process that waits to write to it.
    if (!stats.isFile()) {
      const hint = stats.isDirectory() ? 'Use list_files.' : 'Only regular files can be read.';
      throw new EnglishRefusal(`${quote(given)} is a ${kindOf(stats)}. ${hint}`);
    }
    const file = await open(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK).catch(
      cannotRead(given),
    );
    try {
      // A folder in the path may have been replaced by a link since it was checked.
      const [opened, again] = [await file.stat(), (await this.find(given)).stats];
      const isSameFile = opened.isFile() && opened.ino === again.ino && opened.dev === again.dev;
      if (!isSameFile) {
        throw new EnglishRefusal(`${quote(given)} was replaced while it was being opened. Try again.`, 'conflict');
      }
      return await work(file, { path, real, stats: opened });
    } finally {
      await file.close();
    }
  }

  /** What is under a folder, in the order of its names, starting at the path `from`. Links to folders are not entered. */
  async *walk(folder: Entry, isRecursive: boolean, from = ''): AsyncGenerator<Entry> {
    const prefix = folder.path && `${folder.path}/`;
    const first = from.startsWith(prefix) ? (from.slice(prefix.length).split('/')[0] ?? '') : '';
    const names = (await readdir(folder.real).catch(cannotRead(folder.path))).filter((name) => name >= first).sort();
    for (const name of names) {
      const found = await this.find(prefix + name).catch(skipIfRefused);
      if (!found) continue;
      if (!from.startsWith(`${found.path}/`)) yield found;
      if (!isRecursive || !found.stats.isDirectory()) continue;
      const isLink = found.real !== join(folder.real, name);
      if (isLink) continue;
      try {
        yield* this.walk(found, true, from);
      } catch (error) {
        skipIfRefused(error);
      }
    }
  }

  /** The parts of a path below the root, or undefined if it is outside. */
  #namesOf(absolute: string): string[] | undefined {
    const inside = relative(this.root, absolute);
    const names = inside.split(sep).filter(Boolean);
    const isOutside = isAbsolute(inside) || names[0] === '..';
    return isOutside ? undefined : names;
  }
}

function cannotRead(path: string): (error: NodeJS.ErrnoException) => never {
  return ({ code }) => {
    throw new EnglishRefusal(
      `${quote(path)} can't be read (${code}). The operator can check its permissions.`,
      'forbidden',
    );
  };
}

function skipIfRefused(error: unknown): undefined {
  if (error instanceof Refusal) return undefined;
  throw error;
}
