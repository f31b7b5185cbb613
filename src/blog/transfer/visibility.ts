// Private stays private: a file is public only if something clearly says so, and nothing says otherwise.
import { quote } from '../../base/text.ts';
import { parseDate } from './dates.ts';
import type { Folder } from './folder.ts';
import { type Fields, firstText, parseData, splitFrontMatter, textOf, textsOf, toFields } from './front-matter.ts';
import { foldersOf, type Layout } from './layouts.ts';

/** For each flag, the value that lets an article be public, and whether that alone is enough. */
const FLAGS: Record<string, [open: boolean, isEnough: boolean]> = {
  published: [true, true],
  publish: [true, true],
  public: [true, true],
  ispublished: [true, true],
  visible: [true, false],
  draft: [false, true],
  isdraft: [false, true],
  private: [false, true],
  ignorepublish: [false, false],
  unlisted: [false, false],
  hidden: [false, false],
  hide: [false, false],
  secret: [false, false],
  headless: [false, false],
};

export function booleanOf(text: string): boolean | undefined {
  if (/^(true|yes|on|1)$/i.test(text)) return true;
  return /^(false|no|off|0)$/i.test(text) ? false : undefined;
}

export function isDateLike(text: string): boolean {
  return /\d{4}/.test(text.normalize('NFKC'));
}

function whyClosed(fields: Fields, timeZone: string): string | undefined {
  for (const [key, [open]] of Object.entries(FLAGS)) {
    const text = textOf(fields.get(key));
    if (fields.has(key) && booleanOf(text) !== open && !(key === 'published' && isDateLike(text)))
      return `it has ${key}: ${quote(text)}`;
  }
  for (const key of ['status', 'visibility', 'access']) {
    const text = firstText(fields, key);
    if (text && !/^(publish(ed)?|public)$/i.test(text)) return `it has ${key}: ${quote(text)}`;
  }
  if (firstText(fields, 'password')) return 'it has a password';
  const build = toFields(fields.get('build'));
  if (['render', 'list'].some((key) => /^(never|link|local|false)$/.test(firstText(build, key))))
    return 'its build options hide it';
  const expiry = firstText(fields, 'expirydate', 'unpublishdate');
  if (expiry && Date.parse(parseDate(expiry, timeZone)) <= Date.now()) return 'it has expired';
  // Qiita gives an article its id when it is posted.
  if (fields.has('private') && fields.has('id') && !firstText(fields, 'id', 'url')) return 'it was never posted';
  return undefined;
}

/** Folders whose articles are hidden from outside them: by Jekyll's defaults and excludes, or by Hugo's cascade. */
export async function findClosedFolders(folder: Folder, { name, base }: Layout): Promise<string[]> {
  const closed: string[] = [];
  const closes = (values: unknown): boolean => [values].flat().some((one) => whyClosed(toFields(one), 'UTC'));
  const settings =
    name === 'Jekyll'
      ? /^_config\.ya?ml$/
      : /^(config\/_default\/)?(hugo|config)\.(toml|ya?ml)$|^content\/(.*\/)?_index\./;
  for (const path of name === 'Jekyll' || name === 'Hugo' ? folder.paths : []) {
    if (!path.startsWith(base) || !settings.test(path.slice(base.length))) continue;
    const isSection = path.includes('/_index.');
    const scope = isSection ? (foldersOf(path)[0] ?? '') : base;
    try {
      const text = await folder.readText(path);
      const fields = isSection
        ? splitFrontMatter(text).fields
        : toFields(parseData(text, path.endsWith('toml') ? 'toml' : 'yaml'));
      if (closes(fields?.get('cascade')) || (isSection && closes({ draft: fields?.get('draft') ?? false })))
        closed.push(scope);
      for (const rule of [fields?.get('defaults')].flat().map(toFields)) {
        const within = firstText(toFields(rule.get('scope')), 'path').replace(/[^/]*\*.*/, '');
        if (closes(rule.get('values'))) closed.push(base + within);
      }
      if (name === 'Jekyll')
        closed.push(
          ...textsOf(fields?.get('exclude'))
            .filter((item) => !item.includes('*'))
            .map((item) => base + item),
        );
    } catch {
      // What it would have hidden is unknown.
      closed.push(scope);
    }
  }
  return closed.map((path) => path.replace(/\/$/, ''));
}

export function whyPrivate(
  { layout, closedFolders, timeZone }: { layout: Layout; closedFolders: string[]; timeZone: string },
  path: string,
  fields: Fields | undefined,
): string | undefined {
  if (!fields) return 'it has no front matter';
  const closed = whyClosed(fields, timeZone);
  if (closed) return closed;
  if (/(^|\/)_?(drafts?|private|unpublished|下書き|非公開)\//i.test(path)) return 'it is in a folder of drafts';
  if (['', path, ...foldersOf(path)].some((place) => closedFolders.includes(place)))
    return "the site's settings may hide it, or cannot be read";
  if (!['Markdown', 'Zenn', 'Qiita'].includes(layout.name)) {
    return layout.publishes(path.slice(layout.base.length))
      ? undefined
      : `${layout.name} may not publish a file of this name`;
  }
  const flags = layout.name === 'Zenn' ? ['published'] : Object.keys(FLAGS).filter((key) => FLAGS[key]?.[1]);
  return flags.some((key) => fields.has(key)) || firstText(fields, 'status', 'visibility')
    ? undefined
    : 'nothing says that it is public';
}
