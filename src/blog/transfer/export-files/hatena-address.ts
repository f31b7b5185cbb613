// Hatena's export does not name its blog. The name that it was saved under may, and so may links between its posts.
import { basename } from 'node:path';
import { detached } from './text.ts';

const SAVED_NAME = /^((?:[a-z\d-]+\.)+[a-z]{2,})\.export\b/i;
const ENTRY_LINK = /href="(?<blog>https?:\/\/[\w.-]+\/(?:[\w-]+\/)?)entry\/(?<name>[^"#?]{8,200})/g;
const MAX_LINKS = 100_000;
const MAX_ADDRESSES = 5;

export interface Clues {
  names: Set<string>;
  links: { blog: string; name: string }[];
}

export function addClues({ names, links }: Clues, name: string, body: string): void {
  names.add(detached(name));
  for (const { groups: { blog = '', name = '' } = {} } of body.matchAll(ENTRY_LINK)) {
    if (links.length < MAX_LINKS) links.push(detached({ blog, name }));
  }
}

/** The likeliest comes first. There are several if the blog changed its domain. */
export function addressesOfBlog(path: string, { names, links }: Clues): string[] {
  const counts = new Map<string, number>();
  for (const { blog, name } of links) if (names.has(name)) counts.set(blog, (counts.get(blog) ?? 0) + 1);
  const linked = [...counts].sort(([, a], [, b]) => b - a).map(([blog]) => blog.replace(/^http:/, 'https:'));
  const host = SAVED_NAME.exec(basename(path))?.[1]?.toLowerCase();
  return [...new Set([...(host ? [`https://${host}/`] : []), ...linked])].slice(0, MAX_ADDRESSES);
}
