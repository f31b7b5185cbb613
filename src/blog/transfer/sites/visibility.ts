// Private stays private: whatever the generator would do, a sign that a post was held back makes it a draft.
import { quote } from '../../../base/text.ts';
import { now } from '../../../base/time.ts';
import { parseDate } from '../dates.ts';
import { type Fields, firstText, textOf, textsOf, toFields } from '../front-matter.ts';

/** For each flag, the value that lets a post be public. */
const FLAGS: Record<string, boolean> = {
  published: true,
  publish: true,
  public: true,
  ispublished: true,
  visible: true,
  draft: false,
  isdraft: false,
  private: false,
  wip: false,
  ignorepublish: false,
  unlisted: false,
  hidden: false,
  hide: false,
  secret: false,
  headless: false,
};
/** The others can only hold a post back: `hidden: false` does not say that it was published. */
const FLAGS_THAT_PUBLISH = ['published', 'publish', 'public', 'ispublished', 'draft', 'isdraft', 'private'];
const STATE_KEYS = ['status', 'visibility', 'access'];
const OPEN_STATE = /^(publish(ed)?|public)$/i;
const CLOSED_STATE =
  /draft|private|pending|hidden|unlisted|unpublish|wip|trash|secret|internal|protect|member|paid|下書き|非公開/i;
const FOLDER_OF_DRAFTS = /(^|\/)_?(drafts?|private|unpublished|下書き|非公開)\//i;

export function booleanOf(text: string): boolean | undefined {
  if (/^(true|yes|on|1)$/i.test(text)) return true;
  return /^(false|no|off|0)$/i.test(text) ? false : undefined;
}

export function isDateLike(text: string): boolean {
  return /[\d０-９]{4}/.test(text);
}

export interface SiteRules {
  timeZone: string;
  /** Then a key that is empty or has a meaning of its own, as in `hide: [toc]` or `status: evergreen`, says nothing. */
  isPublicByDefault: boolean;
}

function whyFlagged(fields: Fields, { timeZone, isPublicByDefault }: SiteRules): string | undefined {
  for (const [key, valueIfPublic] of Object.entries(FLAGS)) {
    const text = textOf(fields.get(key));
    // Jekyll takes an empty `published` for false.
    const isGiven = isPublicByDefault && key !== 'published' ? text !== '' : fields.has(key);
    const isPublishDate = key === 'published' && isDateLike(text);
    const value = booleanOf(text);
    if (isGiven && !isPublishDate && value !== valueIfPublic)
      return `it has ${key}: ${value === undefined ? quote(text) : text}`;
  }
  for (const key of STATE_KEYS) {
    const closed = textsOf(fields.get(key)).find((state) =>
      isPublicByDefault && key === 'status' ? CLOSED_STATE.test(state) : !OPEN_STATE.test(state),
    );
    if (closed) return `it has ${key}: ${quote(closed)}`;
  }
  if (textsOf(fields.get('password')).length) return 'it has a password';
  const build = toFields(fields.get('build'));
  if (['render', 'list'].some((key) => /^(never|link|false)$/i.test(firstText(build, key))))
    return 'its build options hide it';
  const expiry = firstText(fields, 'expirydate', 'unpublishdate');
  return expiry && parseDate(expiry, timeZone) <= now() ? 'it has expired' : undefined;
}

/** Completes "It is a draft, because …". */
export function whyHeldBack(path: string, fields: Fields, rules: SiteRules): string | undefined {
  // Hugo and Zola keep a theme's flags one level down.
  const levels = [fields, toFields(fields.get('params')), toFields(fields.get('extra'))];
  const flagged = levels.map((level) => whyFlagged(level, rules)).find(Boolean);
  return flagged ?? (FOLDER_OF_DRAFTS.test(path) ? 'it is in a folder of drafts' : undefined);
}

/** For front matter that does not hold its post back: whether it states that the post is public. */
export function saysPublic(fields: Fields): boolean {
  const hasFlag = FLAGS_THAT_PUBLISH.some((key) => fields.has(key));
  return hasFlag || ['status', 'visibility'].some((key) => textsOf(fields.get(key)).length > 0);
}
