// Zenn and Qiita serve an article under its writer's name, which their files do not hold.
import { orRefusal, Refusal } from '../../../../base/refusal.ts';
import type { Folder } from '../../folder.ts';
import { type Fields, textsOf } from '../../front-matter.ts';

export interface Service {
  origin: string;
  /** An article's address. Its groups are the account and the article's id. */
  article: RegExp;
}

export const ZENN: Service = {
  origin: 'https://zenn.dev',
  article: /https?:\/\/zenn\.dev\/([\w-]+)\/articles\/([\w-]+)/g,
};
export const QIITA: Service = {
  origin: 'https://qiita.com',
  article: /https?:\/\/qiita\.com\/([\w-]+)\/items\/(\w+)/g,
};

/** The account that the folder's files name most often in addresses of the folder's own articles. */
async function mostLinkedAccount(
  folder: Folder,
  { article }: Service,
  idsByPath: Map<string, string>,
): Promise<string | undefined> {
  const ids = new Set(idsByPath.values());
  const counts = new Map<string, number>();
  for (const path of idsByPath.keys()) {
    const text = await orRefusal(() => folder.readText(path));
    if (text instanceof Refusal) continue;
    for (const [, account = '', id = ''] of text.matchAll(article))
      if (ids.has(id)) counts.set(account, (counts.get(account) ?? 0) + 1);
  }
  return [...counts].sort((one, other) => other[1] - one[1])[0]?.[0];
}

/** The account's page, ending in `/`. */
export async function findAccountPage(
  folder: Folder,
  service: Service,
  idsByPath: Map<string, string>,
  from: string | undefined,
): Promise<string | undefined> {
  // A publication's page is zenn.dev/p/NAME, but its articles are under zenn.dev/NAME.
  if (from && from !== `${service.origin}/`) return from.replace(`${ZENN.origin}/p/`, `${ZENN.origin}/`);
  const account = await mostLinkedAccount(folder, service, idsByPath);
  return account && `${service.origin}/${account}/`;
}

/** The addresses on Zenn or Qiita that the front matter gives for its own article. */
export function statedAddresses(fields: Fields): string[] {
  return ['url', 'canonical', 'canonicalurl', 'zenn', 'zennurl', 'qiita', 'qiitaurl']
    .flatMap((key) => textsOf(fields.get(key)))
    .filter((address) => [ZENN, QIITA].some(({ article }) => address.search(article) === 0));
}
