import { posix } from 'node:path';
import { OPERATOR } from '../../audit/actor.ts';
import { inEnglish } from '../../base/message.ts';
import { EnglishRefusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import { now } from '../../base/time.ts';
import { imagesOf } from '../articles/content.ts';
import { getOrigins } from '../images/origins.ts';
import type { ImportedArticle, Version } from '../imports/articles.ts';
import { offload } from '../worker/pool.ts';
import { parseDate } from './dates.ts';
import { type Fields, firstText, type SourceFile, splitFrontMatter, textsOf, toFields } from './front-matter.ts';
import { readVersion, type Source } from './read-version.ts';
import { authorOf, datesOf, nameOf, oldPathsOf } from './sites/metadata.ts';
import { booleanOf, whyPrivate } from './sites/visibility.ts';

export interface Site extends Source {
  isHidden(path: string): boolean;
  authors: Map<string, string>;
  timeZone: string;
}

async function examined(
  site: Site,
  path: string,
  file: SourceFile,
  warnings: string[],
): Promise<Pick<Version, 'content' | 'examined'>> {
  const content = await readVersion(site, path, file, warnings);
  const examined = await offload('examine', content, await getOrigins(site.blog, OPERATOR));
  for (const warning of examined.facts.warnings) {
    // Each such place has been named already.
    if (warning.key !== 'body.html')
      warnings.push(
        inEnglish(warning).replace(/(?<=" on line )\d+/g, (line) => `${Number(line) + file.linesBeforeBody}`),
      );
  }
  const insecure = imagesOf(content, examined.facts).find(
    ({ kind, url }) => kind === 'unusable' && /^(\w+:|\/\/)/.test(url),
  );
  if (insecure) warnings.push(`An image that is not on HTTPS shows as text: ${quote(insecure.url)}.`);
  return { content, examined };
}

/** The revisions that an export keeps in files of their own, beside the one that readers see. */
async function otherVersions(
  site: Site,
  path: string,
  own: Fields,
  isPublic: boolean,
): Promise<(Version & { number: number })[]> {
  const versions = [];
  for (const other of [own.get('others') ?? []].flat().map(toFields)) {
    const found = site.folder.find(posix.join(posix.dirname(path), firstText(other, 'file')));
    if (!found) throw new EnglishRefusal(`Its other revision ${quote(firstText(other, 'file'))} is missing.`);
    const time = isPublic && firstText(other, 'scheduledat');
    versions.push({
      ...(await examined(site, found, splitFrontMatter(await site.folder.readText(found)), [])),
      liveFrom: time ? parseDate(time, site.timeZone) : undefined,
      number: Number(firstText(other, 'revision')),
    });
  }
  return versions;
}

export async function readArticle(
  site: Site,
  path: string,
  file: SourceFile,
  warnings: string[],
): Promise<ImportedArticle> {
  const fields: Fields = file.fields ?? new Map();
  const own = toFields(fields.get('ringi'));
  const { date, updated } = datesOf(fields, path, site.timeZone);
  const reason = whyPrivate(site, path, file.fields);
  if (reason) warnings.push(`It is a draft, because ${reason}.`);
  else if (!date) warnings.push('It has no date, so it is dated today.');
  if (!reason && firstText(fields, 'expirydate', 'unpublishdate'))
    warnings.push('Its expiry date is not kept. Unpublish it then.');

  const at = now();
  const isAhead = date !== undefined && date > at;
  const since = date ?? at;
  const main = {
    ...(await examined(site, path, file, warnings)),
    liveFrom: reason ? undefined : updated && updated > since && updated < at ? updated : since,
    number: Number(firstText(own, 'revision')),
  };
  const firstPublished = firstText(own, 'publishedat');
  return {
    source: path,
    root: site.folder.root,
    name: nameOf(path),
    stated: JSON.stringify([date, updated, !reason]),
    versions: [main, ...(await otherVersions(site, path, own, !reason))].sort(
      (one, other) => one.number - other.number,
    ),
    publishedAt: firstPublished ? parseDate(firstPublished, site.timeZone) : isAhead ? undefined : date,
    author: authorOf(fields, site.authors),
    oldPaths: oldPathsOf(fields, path, site.layout),
    exported: own.size
      ? { imageHosts: textsOf(own.get('imagehosts')), isTrashed: !!booleanOf(firstText(own, 'trashed')) }
      : undefined,
  };
}
