import { orRefusal, Refusal } from '../../../base/refusal.ts';
import type { Folder } from '../folder.ts';
import { type Fields, textsOf } from '../front-matter.ts';

export function isWebUrl(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}

/** A site's front page, as a whole URL or a path from the host's root. It ends in `/`. */
export type Root = string;

/** A path below the front page, percent-encoded. A whole URL stays as it is. */
export function addressIn(root: Root, path: string): string {
  if (isWebUrl(path)) return path;
  const url = new URL(root, 'https://host.invalid');
  const [name, ...query] = path.split('?');
  url.pathname = `${url.pathname}/${name}`.replace(/[/\\]+/g, '/');
  url.search = query.join('?');
  return isWebUrl(root) ? url.href : url.pathname + url.search;
}

export function pathOf(root: Root): string {
  return new URL(root, 'https://host.invalid').pathname;
}

/** A setting such as `https://example.com/blog`, `example.com` or `/blog`. */
export function rootOf(written: string): Root {
  const startsWithHost = /^(\/\/)?[\w-]+\.[\w-]/.test(written);
  const address = startsWithHost ? `https://${written.replace(/^\/\//, '')}` : written;
  if (isWebUrl(address)) return addressIn(address, '/');
  return addressIn('/', address.includes(':') ? '' : `${address}/`);
}

/** A site that names no host in its settings may do so in a CNAME file, for GitHub Pages. */
export async function withCname(folder: Folder, root: Root, staticFolders: string[]): Promise<Root> {
  const path = staticFolders.map((name) => folder.find(`${name}CNAME`)).find(Boolean);
  if (isWebUrl(root) || !path) return root;
  const host = await orRefusal(() => folder.readText(path));
  return host instanceof Refusal ? root : addressIn(rootOf(host.trim().split(/\s/)[0] ?? ''), root);
}

export function urlOf(root: Root): string | undefined {
  return isWebUrl(root) ? root : undefined;
}

/** The addresses that the front matter lists as leading to the post. */
export function listedAliases(fields: Fields): string[] {
  return ['aliases', 'alias', 'redirectfrom'].flatMap((key) => textsOf(fields.get(key)));
}

/** Where the post was before an earlier move, as the exporters of WordPress, Blogger and others note it. */
export function formerAddresses(fields: Fields): string[] {
  return ['permalink', 'url', 'guid', 'wordpressurl', 'bloggerorigurl', 'originalurl', 'oldurl']
    .flatMap((key) => textsOf(fields.get(key)))
    .filter((address) => isWebUrl(address) || /^\/[^:]+$/.test(address));
}
