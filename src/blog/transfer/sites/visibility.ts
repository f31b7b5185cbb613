// Private stays private: a file is public only if something clearly says so, and nothing says otherwise.
import { quote } from '../../../base/text.ts';
import { parseDate } from '../dates.ts';
import { type Fields, firstText, textOf, textsOf, toFields } from '../front-matter.ts';
import type { Layout } from './layouts.ts';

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
  wip: [false, false],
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

export function whyClosed(fields: Fields, timeZone: string): string | undefined {
  for (const [key, [open]] of Object.entries(FLAGS)) {
    const text = textOf(fields.get(key));
    if (fields.has(key) && booleanOf(text) !== open && !(key === 'published' && isDateLike(text)))
      return `it has ${key}: ${quote(text)}`;
  }
  for (const key of ['status', 'visibility', 'access']) {
    const text = textsOf(fields.get(key)).find((one) => !/^(publish(ed)?|public)$/i.test(one));
    if (text) return `it has ${key}: ${quote(text)}`;
  }
  if (textsOf(fields.get('password')).length) return 'it has a password';
  const build = toFields(fields.get('build'));
  if (['render', 'list'].some((key) => /^(never|link|local|false)$/.test(firstText(build, key))))
    return 'its build options hide it';
  const expiry = firstText(fields, 'expirydate', 'unpublishdate');
  if (expiry && Date.parse(parseDate(expiry, timeZone)) <= Date.now()) return 'it has expired';
  return undefined;
}

/** Hugo and Zola keep a theme's flags one level down. */
export function withParams(fields: Fields): Fields[] {
  return [fields, toFields(fields.get('params')), toFields(fields.get('extra'))];
}

/** Signs that `private: false` or `published` means something else than that the team made it public. */
function whyPossiblyHidden(fields: Fields, layout: Layout): string | undefined {
  // Qiita gives an article its id when it is posted.
  if ((layout.name === 'Qiita' || (fields.has('private') && fields.has('id'))) && !firstText(fields, 'id', 'url'))
    return 'it was never posted';
  if (URL.parse(firstText(fields, 'url'))?.hostname.endsWith('.qiita.com')) return 'it is from Qiita Team';
  if (layout.name !== 'Markdown') return undefined;
  if (['number', 'category', 'published'].every((key) => fields.has(key))) return 'it seems to be from esa';
  if (/^https?:/.test(firstText(fields, 'source')) && isDateLike(firstText(fields, 'published')))
    return 'it seems to be clipped from another site';
  return undefined;
}

export function whyPrivate(
  { layout, isHidden, timeZone }: { layout: Layout; isHidden(path: string): boolean; timeZone: string },
  path: string,
  fields: Fields | undefined,
): string | undefined {
  if (!fields) return 'it has no front matter';
  const closed =
    withParams(fields)
      .map((one) => whyClosed(one, timeZone))
      .find(Boolean) ?? whyPossiblyHidden(fields, layout);
  if (closed) return closed;
  if (/(^|\/)_?(drafts?|private|unpublished|下書き|非公開)\//i.test(path)) return 'it is in a folder of drafts';
  if (isHidden(path)) return "the site's settings may hide it, or cannot be read";
  if (!['Markdown', 'Zenn', 'Qiita'].includes(layout.name)) {
    return layout.publishes(path.slice(layout.base.length))
      ? undefined
      : `${layout.name} may not publish a file of this name or place`;
  }
  const isOpen =
    layout.name === 'Markdown'
      ? Object.entries(FLAGS).some(([key, [, isEnough]]) => isEnough && fields.has(key)) ||
        ['status', 'visibility'].some((key) => textsOf(fields.get(key)).length)
      : fields.has(layout.name === 'Zenn' ? 'published' : 'private');
  return isOpen ? undefined : 'nothing says that it is public';
}
