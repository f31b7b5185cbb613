// A folder of Markdown that no known generator claims. A file is public only if something clearly says so.
import type { Folder } from '../folder.ts';
import { type Fields, firstText } from '../front-matter.ts';
import type { ReadOptions } from '../old-blog.ts';
import { addressIn, formerAddresses, listedAliases, urlOf, withCname } from './addresses.ts';
import { languageOf, nameOf, whyNeverPost, withoutDate } from './files.ts';
import { datesOf } from './metadata.ts';
import { isQiitaArticle, whyNotOnQiita } from './services/qiita.ts';
import { readAuthors } from './settings.ts';
import type { Site } from './site.ts';
import { booleanOf, isDateLike, saysPublic, whyHeldBack } from './visibility.ts';

const TEMPLATE = /(^|\/)_?template\.\w+$/i;

/** Signs that `private: false` or `published` means something else than that the team made it public. */
function whyMisleading(fields: Fields): string | undefined {
  if (['number', 'category', 'published'].every((key) => fields.has(key))) return 'it seems to be from esa';
  if (/^https?:/.test(firstText(fields, 'source')) && isDateLike(firstText(fields, 'published')))
    return 'it seems to be clipped from another site';
  return isQiitaArticle(fields) || firstText(fields, 'url') ? whyNotOnQiita(fields) : undefined;
}

function whyDraft(path: string, fields: Fields | undefined, timeZone: string): string | undefined {
  if (!fields) return 'it has no front matter';
  const reason = whyHeldBack(path, fields, { timeZone, isPublicByDefault: false }) ?? whyMisleading(fields);
  return reason ?? (saysPublic(fields) ? undefined : 'nothing says that it is public');
}

export async function openPlainFolder(folder: Folder, { timeZone, from }: ReadOptions): Promise<Site> {
  const staticFolders = ['', 'static/', 'public/', 'assets/', 'content/'];
  return {
    generator: 'Markdown',
    url: from ?? urlOf(await withCname(folder, '/', staticFolders)),
    feeds: [],
    notes: [],
    staticFolders,
    authors: await readAuthors(folder, '_data/authors.yml'),
    whySkipped: (path) => whyNeverPost(path) ?? (TEMPLATE.test(path) ? 'It is a template.' : undefined),
    describe(path, file) {
      const fields: Fields = file.fields ?? new Map();
      const own = firstText(fields, 'permalink', 'url');
      return {
        fields,
        name: withoutDate(nameOf(path)),
        markup: { language: languageOf(path) },
        ...datesOf(fields, path, timeZone),
        whyDraft: whyDraft(path, file.fields, timeZone),
        address: own && booleanOf(own) === undefined ? addressIn('/', own) : undefined,
        aliases: [...listedAliases(fields), ...formerAddresses(fields)].map((alias) => addressIn('/', alias)),
      };
    },
  };
}
