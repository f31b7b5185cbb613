import { posix } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import type { Folder } from './folder.ts';
import type { Layout } from './sites/layouts.ts';

/** The file of the folder that an article's address means, as its generator would have served it. */
export function findLocalFile(folder: Folder, { base }: Layout, article: string, address: string): string | undefined {
  const written = address
    .replace(/^<(.*)>$/, '$1')
    .replace(/^\{\{\s*site\.\w+\s*\}\}\/?/, '/')
    .replace(/^\{\{\s*["']\/?([^"']+)["'].*\}\}$/, '/$1')
    .replace(/\\([ ()_])/g, '$1')
    .replaceAll('\\', '/');
  const candidates = [written, unescapeUrl(written.replace(/[?#].*/, ''))].flatMap((path) => {
    const fromRoots = ['', 'static/', 'public/', 'assets/', 'content/'].map((root) =>
      posix.join(base, root, `./${path}`),
    );
    if (path.startsWith('/')) return fromRoots;
    const aliased = path.replace(/^@site\//, base).replace(/^[@~]\/?/, `${base}src/`);
    return [posix.join(posix.dirname(article), path), aliased, ...fromRoots];
  });
  return candidates.map(folder.find).find(Boolean);
}
