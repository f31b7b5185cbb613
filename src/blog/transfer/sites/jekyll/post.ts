import { EnglishRefusal } from '../../../../base/refusal.ts';
import { quote } from '../../../../base/text.ts';
import { TOPIC_SEPARATOR } from '../../../articles/topic-names.ts';
import { parseDate, wallClockAsWritten, wallClockIn } from '../../dates.ts';
import { type SourceFile, textOf, textsOf, toMergedFields } from '../../front-matter.ts';
import { addressIn, formerAddresses, listedAliases, type Root } from '../addresses.ts';
import { nameOf } from '../files.ts';
import { datesOf, updatedOf } from '../metadata.ts';
import { type Config, knownZone, merged, type Settings } from '../settings.ts';
import type { PostDetails } from '../site.ts';
import { whyHeldBack } from '../visibility.ts';
import { permalinkOf } from './permalinks.ts';
import { collectionsFolder, defaultsFor, type PostPath, parsePostPath, whyUnread } from './rules.ts';

/** With seconds and without quotes, YAML itself reads a date, and takes one that names no zone to be in UTC. */
const YAML_TIMESTAMP = /^date:[ \t]*\d{4}-\d\d?-\d\d?(?:T|[ \t]+)\d\d?:\d\d:\d\d/m;

export interface Jekyll {
  config: Config;
  root: Root;
  /** The blog's own, for a site that names none. */
  timeZone: string;
}

const wordsOf = (value: unknown): string[] =>
  typeof value === 'string' ? value.split(/\s+/).filter(Boolean) : textsOf(value);

/** Jekyll splits at spaces alone, but whoever wrote commas meant those. */
const topicsIn = (value: unknown): unknown =>
  typeof value === 'string' && !TOPIC_SEPARATOR.test(value) ? wordsOf(value) : value;

function foldersAsCategories(settings: Settings, post: PostPath): string[] {
  return post.folders.slice(collectionsFolder(settings).split('/').length - 1);
}

/** `path` starts at the site's source folder. */
export function describePost(
  { config, root, timeZone: ownZone }: Jekyll,
  path: string,
  file: SourceFile,
): Omit<PostDetails, 'markup'> & { page: Settings } {
  const { settings } = config;
  const post = parsePostPath(path);
  if (!post) throw new EnglishRefusal('It is not where Jekyll keeps posts.');
  const defaults = defaultsFor(settings, path, post).reduce((weaker, stronger) => merged(weaker, stronger), {});
  const page = merged(defaults, file.data as Settings);
  const folders = foldersAsCategories(settings, post);
  const categories = [
    ...folders,
    ...wordsOf(defaults.categories),
    ...wordsOf(page.categories),
    ...textsOf(page.category),
  ];
  // An image that every post has by default is the site's logo, not a cover.
  const { image: _, ...meaningfulDefaults } = defaults;
  const fields = toMergedFields(merged(meaningfulDefaults, file.data as Settings));
  fields.set('tags', topicsIn(fields.get('tags')));
  fields.set('categories', [...folders, topicsIn(fields.get('categories'))].flat());

  const siteZone = knownZone(textOf(settings.timezone));
  const timeZone = siteZone ?? ownZone;
  const written = textOf(page.date) || post.date;
  const date = written && parseDate(written, siteZone && YAML_TIMESTAMP.test(file.head) ? 'UTC' : timeZone);
  // Without a zone of its own, Jekyll used that of the machine: UTC on a server, and the writer's at home.
  const clocksOf = (text: string, instant: string): Date[] =>
    siteZone ? [wallClockIn(siteZone, instant)] : [new Date(parseDate(text, 'UTC')), wallClockAsWritten(text)];
  const clocks = written && date ? clocksOf(written, date) : [];
  const [url, ...otherUrls] = clocks.map((clock) => permalinkOf(settings, page, post, categories, clock));
  const target = textsOf(page.redirect_to)[0];
  return {
    fields,
    page: { ...page, url, date: date ?? page.date, categories: [...new Set(categories)] },
    name: post.slug || nameOf(path),
    ...(date ? { date, updated: updatedOf(fields, timeZone) } : datesOf(fields, path, timeZone)),
    whyDraft:
      whyUnread(settings, path, post) ??
      whyHeldBack(path, fields, { timeZone, isPublicByDefault: true }) ??
      (target ? `it only redirected to ${quote(target)}` : undefined),
    address: url && addressIn(root, url),
    aliases: [
      ...[...otherUrls, ...listedAliases(fields), ...formerAddresses(fields)].map((alias) => addressIn(root, alias)),
      // Jekyll puts them below baseurl, but their writers often meant the host's root.
      ...listedAliases(fields).map((alias) => addressIn(URL.parse(root)?.origin ?? '/', alias)),
    ],
  };
}
