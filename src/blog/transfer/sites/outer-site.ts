import { existsSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { HUGO_CONFIG_FILES } from './hugo/config.ts';
import { JEKYLL_CONFIG_FILES } from './jekyll/site.ts';

const scripts = (name: string): string[] => ['js', 'mjs', 'ts'].map((end) => `${name}.config.${end}`);

/** Where each generator keeps its posts, from the folder that has one of these files. */
const SITES: [posts: RegExp, configs: string[]][] = [
  [/^content(\/|$)/, [...HUGO_CONFIG_FILES, 'config/_default']],
  [/(^|\/)_posts(\/|$)/, JEKYLL_CONFIG_FILES],
  [/^blog(\/|$)/, scripts('docusaurus')],
  [/^src\/(content|data|pages)(\/|$)/, scripts('astro')],
];

/** The site whose posts this folder holds. Its settings are outside the folder, so they are looked for and not read. */
export function findOuterSite(root: string): string | undefined {
  for (let outer = dirname(root); outer !== dirname(outer); outer = dirname(outer)) {
    const inner = relative(outer, root).replaceAll(sep, '/');
    if (SITES.some(([posts, configs]) => posts.test(inner) && configs.some((name) => existsSync(join(outer, name)))))
      return outer;
  }
  return undefined;
}
