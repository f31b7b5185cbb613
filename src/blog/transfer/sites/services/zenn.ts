import { posix } from 'node:path';
import type { Folder } from '../../folder.ts';
import { type Fields, firstText } from '../../front-matter.ts';
import type { ReadOptions } from '../../old-blog.ts';
import { addressIn, listedAliases, pathOf } from '../addresses.ts';
import { MARKDOWN, whyNeverPost } from '../files.ts';
import { datesOf } from '../metadata.ts';
import type { Site } from '../site.ts';
import { whyHeldBack } from '../visibility.ts';
import { findAccountPage, statedAddresses, ZENN } from './accounts.ts';

const TIME_ZONE = 'Asia/Tokyo';

export const isZennPath = (path: string): boolean => /^articles\/[^/]+$/.test(path) && MARKDOWN.test(path);

export const isZennArticle = (fields: Fields): boolean =>
  fields.has('emoji') || /^(tech|idea)$/.test(firstText(fields, 'type'));

const slugOf = (path: string): string => posix.parse(path).name;

function whyDraft(path: string, fields: Fields | undefined): string | undefined {
  if (!fields) return 'it has no front matter';
  const reason = whyHeldBack(path, fields, { timeZone: TIME_ZONE, isPublicByDefault: false });
  return reason ?? (fields.has('published') ? undefined : 'nothing says that it is public');
}

export async function openZenn(folder: Folder, { from }: ReadOptions): Promise<Site> {
  const slugs = new Map(folder.paths.filter(isZennPath).map((path) => [path, slugOf(path)]));
  const url = await findAccountPage(folder, ZENN, slugs, from);
  return {
    generator: 'Zenn',
    url,
    feeds: url ? [`${pathOf(url)}feed`] : [],
    notes: [],
    staticFolders: [''],
    whySkipped: (path) => whyNeverPost(path) ?? (isZennPath(path) ? undefined : 'It is not where Zenn keeps articles.'),
    describe(path, file) {
      const fields: Fields = file.fields ?? new Map();
      const publication = firstText(fields, 'publicationname');
      const pages = [from && url, publication && addressIn(`${ZENN.origin}/`, `${publication}/`), url];
      const [address, ...others] = pages.flatMap((page) => (page ? addressIn(page, `articles/${slugOf(path)}`) : []));
      return {
        fields,
        name: slugOf(path),
        key: `zenn:${slugOf(path)}`,
        markup: { language: 'markdown', breaksLines: true },
        ...datesOf(fields, path, TIME_ZONE),
        whyDraft: whyDraft(path, file.fields),
        address,
        aliases: [
          ...others,
          ...statedAddresses(fields),
          ...listedAliases(fields).map((alias) => addressIn('/', alias)),
        ],
      };
    },
  };
}
