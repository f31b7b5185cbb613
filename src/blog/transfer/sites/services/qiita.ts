import { orRefusal, Refusal } from '../../../../base/refusal.ts';
import type { Folder } from '../../folder.ts';
import { type Fields, firstText, splitFrontMatter } from '../../front-matter.ts';
import type { ReadOptions } from '../../old-blog.ts';
import { addressIn, listedAliases, pathOf } from '../addresses.ts';
import { MARKDOWN, nameOf, whyNeverPost } from '../files.ts';
import { datesOf } from '../metadata.ts';
import type { Site } from '../site.ts';
import { whyHeldBack } from '../visibility.ts';
import { findAccountPage, QIITA, statedAddresses, ZENN } from './accounts.ts';

export const isQiitaArticle = (fields: Fields): boolean => fields.has('private') && fields.has('id');

/** Why `private: false` does not make it public. Qiita gives an article its id when it is posted. */
export function whyNotOnQiita(fields: Fields): string | undefined {
  if (!firstText(fields, 'id', 'url')) return 'it was never posted';
  return URL.parse(firstText(fields, 'url'))?.hostname.endsWith('.qiita.com') ? 'it is from Qiita Team' : undefined;
}

function whyDraft(path: string, fields: Fields, timeZone: string): string | undefined {
  const reason = whyHeldBack(path, fields, { timeZone, isPublicByDefault: false }) ?? whyNotOnQiita(fields);
  return reason ?? (fields.has('private') ? undefined : 'nothing says that it is public');
}

const idIn = (url: string, article: RegExp): string | undefined => [...url.matchAll(article)][0]?.[2];

const idOf = (fields: Fields): string =>
  firstText(fields, 'id') || (idIn(firstText(fields, 'url'), QIITA.article) ?? '');

/** Among Qiita's files may be some that were posted on Zenn instead. */
function keyOf(fields: Fields): string | undefined {
  const zennSlug = idIn(firstText(fields, 'url'), ZENN.article);
  return idOf(fields) ? `qiita:${idOf(fields)}` : zennSlug && `zenn:${zennSlug}`;
}

async function readIds(folder: Folder, paths: string[]): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  for (const path of paths) {
    const id = await orRefusal(async () => idOf(splitFrontMatter(await folder.readText(path)).fields ?? new Map()));
    if (!(id instanceof Refusal)) ids.set(path, id);
  }
  return ids;
}

export async function openQiita(folder: Folder, base: string, { timeZone, from }: ReadOptions): Promise<Site> {
  const whySkipped = (path: string): string | undefined =>
    whyNeverPost(path) ?? (path.startsWith(base) ? undefined : 'It is not where Qiita keeps articles.');
  const paths = folder.paths.filter((path) => MARKDOWN.test(path) && !whySkipped(path));
  const url = await findAccountPage(folder, QIITA, await readIds(folder, paths), from);
  return {
    generator: 'Qiita',
    url,
    feeds: url ? ['feed', 'feed.atom'].map((name) => pathOf(url) + name) : [],
    notes: [],
    staticFolders: ['', 'public/'],
    whySkipped,
    describe(path, file) {
      const fields: Fields = file.fields ?? new Map();
      const { date, updated } = datesOf(fields, path, timeZone);
      const inAccount = url && idOf(fields) ? [addressIn(url, `items/${idOf(fields)}`)] : [];
      const stated = statedAddresses(fields);
      // A folder can hold the articles of several accounts.
      const isStatedFirst = !from && stated[0]?.startsWith(QIITA.origin);
      const [address, ...others] = isStatedFirst ? stated : [...inAccount, ...stated];
      return {
        fields,
        name: nameOf(path),
        key: keyOf(fields),
        markup: { language: 'markdown', breaksLines: true },
        date: date ?? updated,
        isDateInferred: !date,
        updated,
        whyDraft: whyDraft(path, fields, timeZone),
        address,
        aliases: [...others, ...listedAliases(fields).map((alias) => addressIn('/', alias))],
      };
    },
  };
}
